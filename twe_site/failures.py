"""Says in one sentence what a host can do about a database or a folder that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection

SQLITE_REMEDY = (
    "see that its disk has room and that you may write there, or if the file is damaged, move it "
    "away and run `twe restore BACKUP`"
)
POSTGRESQL_REMEDY = "see that PostgreSQL is running, has room and is as DATABASE_URL says"


def database() -> str:
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except Error as error:
        remedy = SQLITE_REMEDY if connection.vendor == "sqlite" else POSTGRESQL_REMEDY
        cause = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use {database()} ({cause}): {remedy}.") from error
    except OSError as error:
        raise CommandError(
            f"Cannot write in {settings.TWE_DATA_DIR} ({error.strerror}): see that its disk has "
            "room and that you may write there, or set TWE_DATA_DIR."
        ) from error
