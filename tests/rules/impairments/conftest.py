import pytest

from tests.rules.tabletop import Tabletop


@pytest.fixture
def table():
    return Tabletop("impairments")
