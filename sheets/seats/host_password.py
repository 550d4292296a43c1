"""Who may start or import a campaign on this server."""

from secrets import compare_digest

from django.conf import settings
from django.http import HttpRequest

from rules.core.refusals import NotAllowed
from sheets.seats import rates

HEADER = "X-Host-Password"
FIELD = "host_password"


def asks_for_password() -> bool:
    return bool(settings.TWE_HOST_PASSWORD)


def require_may_create(request: HttpRequest) -> None:
    """Refuses a visitor who lacks the host's password, or has started too many campaigns."""
    if asks_for_password():
        _check_password(request)
    rates.NEW_CAMPAIGNS.spend(request)


def _check_password(request: HttpRequest) -> None:
    if HEADER in request.headers:
        given = request.headers[HEADER].encode("latin-1", "replace")
    else:
        given = request.POST.get(FIELD, "").encode()
    if not given:
        where = "on the form" if FIELD in request.POST else f"as the {HEADER} header"
        raise NotAllowed("This server needs its host password for that, {where}.", where=where)
    # Counted first, so that past the limit a right guess is refused like a wrong one.
    rates.WRONG_HOST_PASSWORDS.spend(request)
    if not compare_digest(given, settings.TWE_HOST_PASSWORD.encode()):
        raise NotAllowed("That is not the host password. Ask whoever runs this server.")
    rates.WRONG_HOST_PASSWORDS.forgive(request)
