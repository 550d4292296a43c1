import resource
import socket
import sqlite3
import sys
import time
from contextlib import ExitStack, closing

import psutil
import pytest

from tests import postgres
from tests.processes import allowing_for_load
from tests.seats import Gm
from tests.server.sockets import open_socket, read_up_to
from tests.servers import ROOT


def refusal(server):
    assert server.launch().process.wait(120) == 1
    return server.log.read_text()


@pytest.mark.sqlite
def test_a_first_start_says_where_things_are_and_links_outlive_a_restart(serve):
    server = serve(from_nothing=True)
    server.program = (sys.executable, ROOT / "bin/serve")
    server.start()
    assert f"TWE Table is at {server.url}/" in server.log.read_text()
    assert f"Its data is in {server.folder}" in server.log.read_text()
    assert (server.folder / "secret_key").stat().st_mode & 0o077 == 0
    gm = Gm(server.http)
    server.stop()

    server.start()
    assert gm.table()["name"] == "Ash and Salt"
    assert not list(server.folder.glob("before-upgrade-*"))


@pytest.mark.sqlite
def test_the_file_is_copied_aside_before_it_is_migrated(serve):
    server = serve().start()
    gm = Gm(server.http)
    server.stop()
    assert server.twe("migrate", "sessions", "zero").returncode == 0

    server.start()
    [copy] = server.folder.glob("before-upgrade-*.sqlite3")
    assert str(copy) in server.log.read_text()
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT name FROM sheets_campaign").fetchall() == [("Ash and Salt",)]
        assert ("django_session",) not in before.execute("SELECT name FROM sqlite_master")
    assert gm.table()["name"] == "Ash and Salt"


def test_ctrl_c_stops_it_within_two_seconds_with_sockets_open(serve):
    server = serve("--workers", "2" if postgres.IS_IN_USE else "1").start()
    gm = Gm(server.http)
    with ExitStack() as stack:
        for _ in range(10):
            read_up_to(stack.enter_context(open_socket(server, gm)), 0)
        upload = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        upload.sendall(b"POST /campaigns HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        began = time.monotonic()
        server.stop()
        assert time.monotonic() - began < allowing_for_load(2)
    assert server.process.returncode == 0


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux shows another process's limits.")
def test_it_raises_the_limit_on_open_files(serve):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        server = serve().launch()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert psutil.Process(server.wait().process.pid).rlimit(resource.RLIMIT_NOFILE)[0] == hard


@pytest.mark.sqlite
def test_sqlite_serves_one_worker_and_one_server(serve):
    assert "SQLite serves one worker" in refusal(serve("--workers", "2"))
    first = serve().start()
    assert f"Another server is using {first.folder}" in refusal(serve())
    assert "Cannot listen on" in refusal(serve("--port", str(first.port), folder="other"))


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TWE_PUBLIC_URL", "table.example"),
        ("TWE_TRUSTED_PROXIES", "the proxy"),
        ("TWE_RATE_LIMITS", "of"),
        ("TWE_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://twe:hunter2@127.0.0.1/twe"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(serve, name, value):
    said = refusal(serve(**{name: value}))
    assert said.startswith(name)
    assert "hunter2" not in said


@pytest.mark.postgresql
def test_a_database_that_cannot_be_entered_is_explained(serve):
    cluster = postgres.shared_cluster()
    said = refusal(serve(DATABASE_URL=cluster.url().replace(cluster.password, "hunter2")))
    assert "password authentication failed" in said
    assert "hunter2" not in said
