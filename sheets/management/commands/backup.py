import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from sheets.transfer.backups import back_up


class Command(BaseCommand):
    help = "Write every campaign and the secret key to one file. The server may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="replaced only once the new one is whole")

    def handle(self, file: Path, **options: Any) -> None:
        try:
            # A temporary file is readable by its owner alone, as the key in it must be.
            with NamedTemporaryFile(
                dir=file.parent, prefix=f".{file.name}.", delete=False
            ) as draft:
                try:
                    count = back_up(draft)
                    draft.flush()
                    os.fsync(draft.fileno())
                    Path(draft.name).replace(file)
                finally:
                    Path(draft.name).unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(
            f"Backed up {count} campaign{pluralize(count)} to {file}. "
            "Keep it private: the key in it opens every seat."
        )
