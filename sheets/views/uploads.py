"""The file that a form sends."""

from typing import IO, cast

from django.http import HttpRequest

from rules.core.refusals import Invalid


def uploaded(request: HttpRequest) -> IO[bytes]:
    if "file" not in request.FILES:
        raise Invalid.at("file", "choose one first")
    return cast(IO[bytes], request.FILES["file"])
