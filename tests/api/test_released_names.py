"""Generated clients name their classes and methods after the schema, so its names stay."""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

from rules.core.command import Command
from rules.core.games import all_games
from sheets.api import openapi

RELEASED = json.loads((Path(__file__).parent / "samples/openapi-v1-names.json").read_text())


def test_every_released_operation_keeps_its_id(gm):
    ids = {
        f"{method.upper()} {path}": operation["operationId"]
        for path, operations in gm.get("openapi.json")["paths"].items()
        for method, operation in operations.items()
    }
    assert {route: ids.get(route) for route in RELEASED["operations"]} == RELEASED["operations"]


def test_every_released_schema_keeps_its_name_and_fields(gm):
    schemas = gm.get("openapi.json")["components"]["schemas"]
    lost = [
        f"{name}.{field}"
        for name, fields in RELEASED["schemas"].items()
        for field in fields.split()
        if field not in schemas.get(name, {}).get("properties", ())
    ]
    assert lost == []
    assert RELEASED["schemas"].keys() <= schemas.keys()


def test_a_new_game_may_use_the_class_names_of_another(monkeypatch):
    class Attack(Command):
        action: Literal["attack"] = "attack"

    before = openapi._bodies()
    new = SimpleNamespace(key="new", title="New", commands={"attack": Attack})
    monkeypatch.setattr(openapi, "all_games", lambda: [*all_games(), new])
    after = openapi._bodies.__wrapped__()
    assert after.keys() == before.keys() | {"new_command", "new__Attack"}
    assert after["Attack"] == before["Attack"]
