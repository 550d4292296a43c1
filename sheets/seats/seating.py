"""Giving out seats and taking them back."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from rules.core.refusals import AgainstRules, NotFound
from sheets.limits import MOST_SEATS
from sheets.models import Campaign, Rejoin, Seat
from sheets.storage.locking import locked, publish

REJOIN_LIFETIME = timedelta(hours=1)
MOST_REJOINS = 10


def join(campaign: Campaign, name: str, role: Seat.Role = Seat.Role.PLAYER) -> Seat:
    with locked(campaign.pk) as campaign:
        if campaign.is_closed:
            raise AgainstRules("This campaign is closed. The GM can reopen it.")
        if campaign.seats.active().count() >= MOST_SEATS:
            raise AgainstRules(
                "This table has its limit of {most} seats. The GM can revoke one.", most=MOST_SEATS
            )
        seat = campaign.seats.create(name=name, role=role)
        publish(campaign)
    return seat


def seat_at(campaign: Campaign, seat: str) -> Seat:
    found = campaign.seats.filter(public_id=seat, is_revoked=False) if seat.isalnum() else ()
    if not found:
        raise NotFound.at("seat", "there is no such seat at this table")
    return found[0]


def revoke(seat: Seat) -> None:
    """End a seat for good. Its characters stay, for the GM to hand to somebody else."""
    if seat.is_gm:
        raise AgainstRules("The GM's seat cannot be revoked. Replace its link instead.")
    _end_links(seat, is_revoked=True)


def replace_link(seat: Seat) -> None:
    """Keep the seat, but shut out every browser and program that holds it now."""
    _end_links(seat)


def _end_links(seat: Seat, **fields: bool) -> None:
    with locked(seat.campaign_id) as campaign:
        campaign.seats.filter(pk=seat.pk).update(link_version=F("link_version") + 1, **fields)
        seat.rejoins.all().delete()
        publish(campaign)
    seat.refresh_from_db(fields=["link_version", "is_revoked"])


def replace_invite(campaign: Campaign) -> None:
    with locked(campaign.pk) as campaign:
        campaign.invite_version += 1
        rejoins(campaign).filter(is_approved=False).delete()
        publish(campaign, "invite_version")


def rejoins(campaign: Campaign) -> QuerySet[Rejoin]:
    fresh = Rejoin.objects.filter(created_at__gt=timezone.now() - REJOIN_LIFETIME)
    return fresh.filter(seat__campaign=campaign).select_related("seat").order_by("pk")


def ask_to_rejoin(campaign: Campaign, seat: str) -> Rejoin:
    with locked(campaign.pk) as campaign:
        if not (player := seat_at(campaign, seat)).is_player:
            raise NotFound.at("seat", "no player at this table has it")
        if rejoins(campaign).count() >= MOST_REJOINS:
            raise AgainstRules("The GM has too many of these requests to answer already.")
        publish(campaign)
        return player.rejoins.create()


def decide_rejoin(campaign: Campaign, rejoin: str, *, approve: bool) -> None:
    with locked(campaign.pk) as campaign:
        request = rejoins(campaign).filter(public_id=rejoin)
        if not (request.update(is_approved=True) if approve else request.delete()[0]):
            raise NotFound("That request has lapsed. The player can ask again.")
        publish(campaign)
