import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from twe_site import schema, static_files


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
        if copy := schema.migrate():
            self.stdout.write(f"The database was upgraded. It was first copied to {copy}")
        connection.close()
        static_files.collect()

        local = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.stdout.write(f"TWE Table is at http://{local}:{port}/")
        if settings.TWE_PUBLIC_URL:
            self.stdout.write(f"Players reach it at {settings.TWE_PUBLIC_URL}/")
        self.stdout.write(f"Its data is in {settings.TWE_DATA_DIR}\nCtrl-C stops it.")
        self.stdout.flush()
        uvicorn.run(
            "twe_site.asgi:application",
            host=host,
            port=port,
            workers=workers,
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            ws_max_size=1024,
            # Personal links hold tokens, so paths stay out of the log.
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=1,
        )


def _require_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from error
