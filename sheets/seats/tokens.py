"""Tokens are signatures over public ids and a counter, so they are stored nowhere."""

from django.core import signing

from rules.core.refusals import NotFound
from sheets.models import Campaign, Library, Seat
from sheets.refusals import NoSeat
from sheets.storage.sql import fetch

OPENS_NO_SEAT = "This link or token opens no seat. It may be incomplete, or have been revoked."


def seat_token(seat: Seat) -> str:
    return _signer("seat").sign(f"{seat.campaign.public_id}.{seat.public_id}.{seat.link_version}")


def invite_token(campaign: Campaign) -> str:
    return _signer("invite").sign(f"{campaign.public_id}.{campaign.invite_version}")


def library_token(library: Library) -> str:
    return _signer("library").sign(f"{library.public_id}.{library.link_version}")


def seat_for(token: str) -> Seat:
    try:
        campaign_id, seat_id, version = _signer("seat").unsign(token).split(".")
    except signing.BadSignature as error:
        raise NoSeat(OPENS_NO_SEAT) from error
    if campaign := fetch(Campaign, public_id=campaign_id):
        seat = fetch(Seat, campaign=campaign.pk, public_id=seat_id)
        if seat and seat.link_version == int(version) and not seat.is_revoked:
            seat.campaign = campaign
            return seat
    raise NoSeat(OPENS_NO_SEAT)


def has_ended(token: str) -> bool:
    """Whether this installation knows the token to be revoked or replaced.

    One that it merely cannot verify may be another installation's, or await a restore.
    """
    try:
        campaign, seat, version = _signer("seat").unsign(token).split(".")
    except signing.BadSignature:
        return False
    seats = Seat.objects.filter(campaign__public_id=campaign, public_id=seat)
    return seats.filter(link_version__gt=int(version)).exists()


def campaign_for(invite: str) -> Campaign:
    try:
        campaign, version = _signer("invite").unsign(invite).split(".")
        return Campaign.objects.get(public_id=campaign, invite_version=version)
    except (signing.BadSignature, Campaign.DoesNotExist) as error:
        raise NotFound.at(
            "invite", "it is incomplete or was replaced. Ask the GM for a new one."
        ) from error


def library_for(token: str) -> Library:
    try:
        library, version = _signer("library").unsign(token).split(".")
        return Library.objects.get(public_id=library, link_version=version)
    except (signing.BadSignature, Library.DoesNotExist) as error:
        raise NotFound("This link opens no library. It may be incomplete or replaced.") from error


def _signer(purpose: str) -> signing.Signer:
    return signing.Signer(salt=f"twe.{purpose}", sep=".")
