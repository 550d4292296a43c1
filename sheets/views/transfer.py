"""Downloading and uploading campaigns and characters."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.core.refusals import Invalid, NotAllowed
from sheets import limits
from sheets.chronicle.queries import asked
from sheets.models import Seat
from sheets.refusals import STATUS, TooLarge
from sheets.seats import cookies, host_password
from sheets.transfer import downloads, importer
from sheets.views.access import gm_only, seated
from sheets.views.uploads import uploaded


@require_safe
@gm_only
def export_campaign(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return downloads.campaign_file(seat.campaign)


@require_safe
@seated
def export_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    return downloads.character_file(seat, asked(request)["character"])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_campaign(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "most": limits.CAMPAIGN_BYTES // limits.MB,
        "asks_for_password": host_password.asks_for_password(),
    }
    if request.method != "POST":
        return render(request, "archive/import.html", context)
    try:
        host_password.require_may_create(request)
        gm = importer.import_campaign(uploaded(request))
    except (Invalid, NotAllowed, TooLarge) as refusal:
        context["error"] = str(refusal)
        return render(request, "archive/import.html", context, status=STATUS[refusal.code])
    # The players' old links do not open the new campaign, so the GM starts where the new ones are.
    response = redirect("seats", gm.campaign.public_id, gm.public_id)
    cookies.admit(response, gm)
    return response
