import pytest

from tests.rules.twe.playing import TweTable


@pytest.fixture
def table():
    return TweTable()


@pytest.fixture
def asha(table):
    """A fresh player character with resolve and willpower 4."""
    return table.add("Asha")


@pytest.fixture
def bram(table):
    return table.add("Bram")


@pytest.fixture
def ogre(table):
    """An ordinary NPC whom players see in full."""
    return table.add("Ogre", "npc", "full")


@pytest.fixture
def soldiers(table):
    return table.add("Soldiers", "mob", "full", members=6, power=6)
