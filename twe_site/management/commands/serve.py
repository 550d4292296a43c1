import socket
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from twe_site import keys, public, schema, static_files

if sys.platform != "win32":
    import resource


class Command(BaseCommand):
    help = "Migrate the database and serve TWE Table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs PostgreSQL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError("SQLite serves one worker. Set DATABASE_URL to use more.")
        _require_free(host, port)
        with _alone_on_sqlite():
            self._prepare_database()
            static_files.collect()
            _allow_many_sockets()
            self._say_where(host, port)
            uvicorn.run(
                "twe_site.asgi:application",
                host=host,
                port=port,
                workers=workers,
                # With httptools, which would be chosen if installed, headers have no size limit
                # and a request that offers HTTP/2 loses its body.
                http="h11",
                ws="websockets-sansio",
                ws_per_message_deflate=False,
                ws_max_size=1024,
                # Personal links hold tokens, so paths stay out of the log.
                access_log=False,
                log_config=None,
                log_level="warning",
                forwarded_allow_ips=settings.TWE_TRUSTED_PROXIES,
                server_header=False,
                timeout_graceful_shutdown=1,
                # A worker that is only slow to start or to answer must not be killed for it.
                timeout_worker_healthcheck=60,
            )

    def _prepare_database(self) -> None:
        try:
            if copy := schema.migrate():
                self.stdout.write(f"The database was upgraded. It was first copied to {copy}")
            keys.agree()
        except DatabaseError as error:
            raise CommandError(f"Cannot use {_database()}: {error}") from error
        connection.close()

    def _say_where(self, host: str, port: int) -> None:
        first, *others = public.addresses(host, port)
        self.stdout.write(f"TWE Table is at {first}")
        for address in others:
            self.stdout.write(f"Players reach it at {address}")
        also = "" if connection.vendor == "sqlite" else f" and {_database()}"
        self.stdout.write(f"Its data is in {settings.TWE_DATA_DIR}{also}\nCtrl-C stops it.")
        self.stdout.flush()


def _database() -> str:
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"


def _require_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from error


@contextmanager
def _alone_on_sqlite() -> Iterator[None]:
    """A second server's pages would never hear of the first one's changes."""
    lock = FileLock(settings.TWE_DATA_DIR / "serving.lock")
    try:
        if connection.vendor == "sqlite":
            # Long enough for a server that was just told to stop.
            lock.acquire(timeout=2)
    except Timeout:
        raise CommandError(
            f"Another server is using {settings.TWE_DATA_DIR}. Stop it, or set TWE_DATA_DIR."
        ) from None
    except OSError as error:
        raise CommandError(f"Cannot write in {settings.TWE_DATA_DIR}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def _allow_many_sockets() -> None:
    """Each open page is an open file, and a shell usually allows 256 or 1,024 of those."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no ceiling, and then refuses more than 10,240.
        for wanted in (hard, max(soft, 10_240)):
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return None
