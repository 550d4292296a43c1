"""Where a request waits for a thread, and whether its work outlives its client."""

from dataclasses import dataclass

from django.urls import Resolver404, resolve

API_IMPORT = "api:import_campaign"
SLOW_UPLOADS = {
    API_IMPORT: "imports",
    "import_campaign": "import jobs",
    # These wait for the one thread that decodes pictures.
    "change_portrait": "pictures",
    "new_page": "pictures",
    "write_page": "pictures",
    "import_character": "pictures",
    "api:import_character": "pictures",
    # An API address with several methods resolves to the name of its first.
    "api:read_portrait": "pictures",
    "api:read_picture": "pictures",
}
"""Each kind has one share of the threads, and the kinds together must leave some for play."""


@dataclass(frozen=True)
class Schedule:
    queues: tuple[str, ...]
    ends_with_client: bool


def schedule_of(method: str, path: str, authorization: str) -> Schedule:
    """Nothing is verified yet: a request that names a campaign falsely is quickly refused."""
    try:
        match = resolve(path)
        route, named = match.view_name, match.kwargs
    except Resolver404:
        route, named = "", {}
    bearer = authorization.partition(" ")[2]
    # Every token begins with its campaign's id.
    token: str = named.get("campaign") or named.get("token") or named.get("invite") or bearer
    table = token.partition(".")[0] or path
    if method in ("GET", "HEAD"):
        return Schedule((table,), ends_with_client=True)
    # A table's uploads wait apart from its play, and then take turns with other tables' uploads.
    kind = SLOW_UPLOADS.get(route)
    queues = (f"{kind} of {table}", kind) if kind else (table,)
    # A write that arrived whole is carried out, though its sender has followed a link. But the
    # only link to what the API imports is in the answer.
    return Schedule(queues, ends_with_client=route == API_IMPORT)
