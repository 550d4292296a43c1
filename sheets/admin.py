"""The host's view of every campaign. It only reads: a write from here would bypass the log."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from sheets.models import Affliction, Campaign, Change, Character, CriticalWound, Event, Seat

admin.site.site_header = admin.site.site_title = "TWE Table"


class Unwritable:
    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ReadOnlyAdmin(Unwritable, admin.ModelAdmin):  # type: ignore[type-arg]
    to_campaign = "campaign__"
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(**{f"{self.to_campaign}is_hidden": False})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        is_campaign = lookup == f"{self.to_campaign}public_id"
        return is_campaign or super().lookup_allowed(lookup, value, request)


class Seats(Unwritable, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ("name", "role", "is_revoked", "created_at")


class Changes(Unwritable, admin.TabularInline):  # type: ignore[type-arg]
    model = Change
    fields = ("part", "before", "after")


@admin.register(Campaign)
class Campaigns(ReadOnlyAdmin):
    to_campaign = ""
    list_display = ("name", "public_id", "system", "latest_event", "changed_at", "contents")
    list_filter = ("system", "is_closed", "is_sample")
    search_fields = ("name", "=public_id", "seats__name")
    ordering = ("-changed_at",)
    readonly_fields = ("contents",)
    inlines = (Seats,)

    @admin.display
    def contents(self, campaign: Campaign) -> str:
        links = (
            (
                reverse(f"admin:sheets_{model._meta.model_name}_changelist"),
                model_admin.to_campaign,
                campaign.public_id,
                model._meta.verbose_name_plural,
            )
            for model, model_admin in CONTENTS
        )
        return format_html_join(" · ", '<a href="{}?{}public_id={}">{}</a>', links)


@admin.register(Character)
class Characters(ReadOnlyAdmin):
    list_display = ("name", "campaign", "kind", "owner", "presence", "visibility", "is_removed")
    list_filter = ("campaign__system", "kind", "presence")
    list_select_related = ("campaign", "owner")
    search_fields = ("name", "=public_id", "campaign__name")


@admin.register(Affliction, CriticalWound)
class Injuries(ReadOnlyAdmin):
    to_campaign = "character__campaign__"
    list_display = ("__str__", "character", "character__campaign", "given_by", "healed_by")
    list_filter = (("healed_by", admin.EmptyFieldListFilter), "is_undone", "kind")
    list_select_related = ("character__campaign", "given_by", "healed_by")
    search_fields = ("kind", "character__name", "character__campaign__name")


@admin.register(Event)
class Events(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "seat", "scene", "at", "undone")
    list_filter = ("action", "killed")
    list_select_related = ("campaign", "seat")
    search_fields = ("=number", "action", "campaign__name", "seat__name")
    inlines = (Changes,)


CONTENTS: list[tuple[type[Model], type[ReadOnlyAdmin]]] = [
    (Character, Characters),
    (Affliction, Injuries),
    (CriticalWound, Injuries),
    (Event, Events),
]
