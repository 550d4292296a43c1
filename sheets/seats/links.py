"""The addresses that people pass to one another."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from sheets.models import Campaign, Seat
from sheets.seats.tokens import invite_token, seat_token


def invite_link(request: HttpRequest, campaign: Campaign) -> str:
    return _absolute(request, reverse("join", args=[invite_token(campaign)]))


def personal_link(request: HttpRequest, seat: Seat) -> str:
    return _absolute(request, personal_path(seat))


def personal_path(seat: Seat) -> str:
    return reverse("enter", args=[seat_token(seat)])


def works_only_here(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _absolute(request: HttpRequest, path: str) -> str:
    public: str = settings.TWE_PUBLIC_URL
    return public + path if public else request.build_absolute_uri(path)
