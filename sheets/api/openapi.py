"""Describes the bodies that routes parse themselves, strictly, where django-ninja would not."""

import re
from functools import cache
from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from pydantic.json_schema import models_json_schema

from rules.core.games import Game, all_games
from rules.core.model import Model
from sheets.api.schemas import NewCampaign, NewSeat, Refused
from sheets.refusals import STATUS
from sheets.seats import host_password

UNPREFIXED_GAMES = 4
"""Pydantic renames both of two models that share a name, so the schemas of each game after these
start with its key. A new game then cannot change a released name."""

REFUSALS: dict[Any, Any] = {frozenset(STATUS.values()): Refused}
"""For the `response` of any route."""

HOST_PASSWORD: dict[str, Any] = {
    "parameters": [
        {
            "name": host_password.HEADER,
            "in": "header",
            "description": "Needed only on a server whose host has set one.",
            "schema": {"type": "string"},
        }
    ]
}
"""For the `openapi_extra` of a route that makes a campaign."""


def body(schema: str) -> dict[str, Any]:
    """For the `openapi_extra` of a route that takes JSON."""
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}
    return {"requestBody": {"required": True, "content": content}}


def takes_json(model: type[Model]) -> dict[str, Any]:
    """As `body`, for a model that no other route takes."""
    content = {"application/json": {"schema": model.model_json_schema()}}
    return {"requestBody": {"content": content}}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods after these, so they do not follow a module."""
        usual = super().get_openapi_operation_id(operation)
        return re.sub("^sheets_(?=api_(chronicle|transfer)_)", "sheets_archive_", usual)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"] |= _bodies()
        return schema


@cache
def _bodies() -> dict[str, Any]:
    games = all_games()
    schemas = _described(games[:UNPREFIXED_GAMES], NewCampaign, NewSeat)
    for game in games[UNPREFIXED_GAMES:]:
        schemas |= _described([game], prefix=f"{game.key}__")
    any_game = [{"$ref": f"#/components/schemas/{game.key}_command"} for game in games]
    schemas["Previewed"] = {"anyOf": any_game}
    schemas["Command"] = {
        "type": "object",
        "required": ["id"],
        "properties": {"id": {"type": "string"}},
        "anyOf": any_game,
    }
    return schemas


def _described(games: list[Game], *others: type[Model], prefix: str = "") -> dict[str, Any]:
    """The schemas of these games' commands and of `others`, by name."""
    commands = dict.fromkeys(command for game in games for command in game.commands.values())
    references, found = models_json_schema(
        [(model, "validation") for model in (*others, *commands)],
        ref_template=f"#/components/schemas/{prefix}{{model}}",
    )
    schemas = {prefix + name: schema for name, schema in found["$defs"].items()}
    for game in games:
        actions = [references[command, "validation"] for command in game.commands.values()]
        for action in actions:
            schema = schemas[action["$ref"].rpartition("/")[2]]
            schema["title"] = schema["properties"]["action"]["const"]
            schema["required"] = list(dict.fromkeys(["action", *schema.get("required", ())]))
        schemas[f"{game.key}_command"] = {"title": game.title, "oneOf": actions}
    return schemas
