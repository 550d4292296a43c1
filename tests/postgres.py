"""Throwaway PostgreSQL clusters on loopback."""

import atexit
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
import psycopg

from tests.processes import UNPRIVILEGED, eventually, free_port

HOW_TO_GET = "No PostgreSQL. Install it (apt-get install postgresql), or put initdb on the PATH."
IS_IN_USE = os.environ.get("TWE_TEST_DATABASE") == "postgresql"


@cache
def programs():
    """The folder of `initdb` and `postgres`, which Debian keeps off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    versions = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(versions, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


@cache
def shared_cluster():
    cluster = Cluster().start()
    atexit.register(cluster.remove)
    return cluster


def execute(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        return connection.execute(sql).statusmessage


def cut_connections(url):
    others = "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    execute(url, f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")


def set_read_only(url, is_read_only):
    alter = f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only"
    execute(shared_cluster().url(), f"{alter} = {is_read_only}")
    cut_connections(url)


class Cluster:
    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="twe-postgres-")), free_port()
        self.log = self.folder / "log"
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        if UNPRIVILEGED:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, UNPRIVILEGED["user"])
        options = ["--username=twe", "--pwfile=password", "--auth=password", "--no-sync"]
        made = self._spawn("initdb", *options, "--encoding=UTF8", "--no-locale")
        assert made.wait() == 0, self.log.read_text()

    def _spawn(self, program, *options):
        command = [programs() / program, "-D", "data", *options]
        with self.log.open("a") as log:
            return subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, **UNPRIVILEGED
            )

    def start(self, *, durable=False):
        # Without fsync a commit still survives the death of a process, which is all that tests do.
        options = ["--listen_addresses=127.0.0.1", "--unix_socket_directories="]
        options.append(f"--fsync={durable}")
        self.process = self._spawn("postgres", f"--port={self.port}", *options)
        eventually(self._answers, seconds=60)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(psycopg.OperationalError):
            return execute(self.url(), "SELECT 1")

    def url(self, database="postgres"):
        return f"postgresql://twe:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of=None):
        """Takes and returns a URL."""
        name = f"twe_{secrets.token_hex(4)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        execute(self.url(), f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def kill(self):
        # Stopped first, so that it starts no process after its children have been listed.
        self.process.send_signal(signal.SIGSTOP)
        children = psutil.Process(self.process.pid).children()
        for process in (*children, self.process):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def remove(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(30)
        shutil.rmtree(self.folder)
