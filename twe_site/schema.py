"""Brings the database's schema up to date at start."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

MIGRATION_LOCK = int.from_bytes(b"TWE")


def migrate() -> Path | None:
    """Apply pending migrations. Returns where an SQLite file was copied to beforehand."""
    with _one_host_at_a_time():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        in_use = connection.vendor == "sqlite" and executor.loader.applied_migrations
        copy = _copy_aside() if in_use else None
        call_command("migrate", interactive=False, verbosity=0)
        return copy


@contextmanager
def _one_host_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    postgres: Any = connection
    # Not from the pool, which would report a wrong password or address only as a timeout.
    with connection.wrap_database_errors:
        line = postgres.Database.connect(**postgres.get_connection_params(), autocommit=True)
    with closing(line):
        line.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _copy_aside() -> Path:
    path: Path = settings.TWE_DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
