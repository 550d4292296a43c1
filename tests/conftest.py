"""The fixed cast: a GM, Asha's player, Bram's player, and the GM of another campaign."""

import pytest

from tests.discord import Discord
from tests.seats import Gm, InProcess
from tests.servers import Server


@pytest.fixture
def http(db):
    return InProcess()


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def gm(http):
    return Gm(http)


@pytest.fixture
def owner(gm):
    return gm.seat("First player")


@pytest.fixture
def teammate(gm):
    return gm.seat("Second player")


@pytest.fixture
def outsider(http):
    return Gm(http, name="Another campaign")


@pytest.fixture
def asha(owner):
    return owner.add("Asha")


@pytest.fixture
def bram(teammate):
    return teammate.add("Bram")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def discord():
    with Discord() as stand_in:
        yield stand_in
