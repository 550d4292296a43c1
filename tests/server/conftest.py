from contextlib import ExitStack

import pytest

from tests.servers import Server


@pytest.fixture
def serve(tmp_path):
    """Makes a server of the test's own, not yet started. A traceback in its log fails the test."""
    made = []

    def serve(*flags, folder="home", **settings):
        made.append(stack.push(Server(tmp_path / folder, *flags, **settings)))
        return made[-1]

    with ExitStack() as stack:
        yield serve
    for server in made:
        assert not server.process or "Traceback" not in server.log.read_text()
