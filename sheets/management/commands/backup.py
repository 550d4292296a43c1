from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from sheets.transfer.backups import back_up
from twe_site import failures, home, keys


class Command(BaseCommand):
    help = "Write every campaign and the secret key to one file. The server may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="replaced only once the new one is whole")

    def handle(self, file: Path, **options: Any) -> None:
        keys.require()
        with failures.explained():
            try:
                with home.replacing(file) as draft:
                    count = back_up(draft)
            except OSError as error:
                raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(
            f"Backed up {count} campaign{pluralize(count)} to {file}. "
            "Keep it private: the key in it opens every seat."
        )
