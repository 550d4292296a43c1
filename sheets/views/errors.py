"""Turns refusals and failures into a page, or into a notice on the page that asked."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from rules.core.refusals import Refusal
from sheets.refusals import STATUS, Unavailable
from sheets.views.access import is_htmx

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database failed: %s", error)
            error = Unavailable()
        if isinstance(error, Refusal):
            return trouble(request, str(error), STATUS[error.code])
        return None


def trouble(request: HttpRequest, message: str, status: int, **context: object) -> HttpResponse:
    template = "trouble.html#notice" if is_htmx(request) else "trouble.html"
    return render(request, template, {"message": message, **context}, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "This form could not be verified. Allow cookies and reload the page. If the table is "
        "behind a proxy, its host must set TWE_PUBLIC_URL to the address that you use."
    )
    return trouble(request, message, 403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, "The request was malformed, too large, or for another host.", 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, "There is nothing at this address.", 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return trouble(request, "Something broke on the server. Its log has the details.", 500)
