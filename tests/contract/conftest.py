import pytest

from rules.core.games import KEYS


@pytest.fixture(params=KEYS, scope="session")
def key(request):
    """Every test here runs for each game in the list, so a new game is held to the same."""
    return request.param
