"""Brings the database's schema up to date at start."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def migrate() -> Path | None:
    """Apply pending migrations. Returns where an SQLite file was copied to beforehand."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    in_use = connection.vendor == "sqlite" and executor.loader.applied_migrations
    copy = _copy_aside() if in_use else None
    call_command("migrate", interactive=False, verbosity=0)
    return copy


def _copy_aside() -> Path:
    path: Path = settings.TWE_DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
