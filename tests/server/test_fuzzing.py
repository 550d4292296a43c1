"""Schemathesis over the OpenAPI schema. No request may get a 500."""

import uuid

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from rules.core import games
from tests.seats import Gm

PLAYING = ("/api/v1/commands", "/api/v1/previews")

schemathesis.serializer.alias(
    ["application/gzip", "image/*", "text/csv"], "application/octet-stream"
)


def fuzz(server, operation, gm, examples, adapt=lambda case, draw: None):
    """Returns the statuses that it got."""
    statuses = set()

    @seed(6)
    @settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(mode) for mode in GenerationMode), st.data())
    def send(case, choices):
        adapt(case, choices.draw)
        response = case.call(base_url=server.url, headers={"Authorization": f"Bearer {gm.token}"})
        assert response.status_code < 500, server.log.read_text()[-3000:]
        statuses.add(response.status_code)

    send()
    return statuses


def load(description):
    schema = schemathesis.openapi.from_dict(description)
    schema.config.generation.update(with_security_parameters=False)
    return schema


def test_no_route_fails(server):
    schema = load(server.http.get("/api/v1/openapi.json").json())
    operations = [each.ok() for each in schema.get_all_operations()]
    statuses = set()
    for operation in operations:
        if operation.path not in PLAYING:
            statuses |= fuzz(server, operation, Gm(server.http), examples=15)
    assert statuses >= {200, 201, 400, 404}


@pytest.mark.parametrize("system", games.KEYS)
def test_no_command_fails(server, system):
    gm = Gm(server.http, system)
    cast = [gm.add(name) for name in ("Asha", "Bram", "Cai")]

    def aim_at_the_cast(case, draw):
        """Made-up ids would be refused before they reached a rule."""
        if isinstance(body := case.body, dict):
            body["id"] = uuid.uuid4().hex
            for name in body.keys() & {"character", "actor", "target", "attacker"}:
                body[name] = draw(st.sampled_from(cast))
            if "targets" in body:
                body["targets"] = draw(st.lists(st.sampled_from(cast), min_size=1, unique=True))

    description = server.http.get("/api/v1/openapi.json").json()
    bodies = description["components"]["schemas"]
    statuses = set()
    for action in bodies[f"{system}_command"]["oneOf"]:
        bodies["Command"] = bodies["Previewed"] = action
        schema = load(description)
        for path, examples in zip(PLAYING, (10, 4), strict=True):
            statuses |= fuzz(server, schema[path]["POST"], gm, examples, aim_at_the_cast)
    assert statuses >= {200, 400}
