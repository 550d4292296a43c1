"""Generated clients name their classes and methods after the schema, so its names stay."""

import json
from pathlib import Path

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
