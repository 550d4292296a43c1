from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from twe_site.schema import whole_or_absent


class Command(migrate.Command):
    help = "Update the database's schema in one transaction. `serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        with whole_or_absent():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **options: Any) -> None:
        if action.endswith("apply_start") and connection.vendor == "postgresql":
            # It alters no table whose deferred checks are still to be made.
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **options)
