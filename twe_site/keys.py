"""Keeps the hosts of one PostgreSQL database on one secret key, so a link works on all of them."""

from django.conf import settings
from django.db import connection
from django.utils import timezone

from twe_site import home
from twe_site.models import SharedKey


def agree() -> None:
    """The first host leaves its key in the database, and the others take it from there."""
    if _is_shared():
        shared, _ = SharedKey.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
        _adopt(shared.key)


def replace(key: str) -> None:
    """Sign with `key` from now on, as after a restore. Other hosts follow when they next start."""
    if _is_shared():
        SharedKey.objects.update_or_create(pk=1, defaults={"key": key})
    _adopt(key)


def _is_shared() -> bool:
    return connection.vendor == "postgresql" and not settings.TWE_SECRET_KEY


def _adopt(key: str) -> None:
    path = settings.TWE_DATA_DIR / home.KEY_FILE
    if (former := home.secret_key(path.parent)) != key:
        # It may be all that opens the seats of an SQLite file in the same folder.
        home.write_secret(path.with_suffix(f".until-{timezone.now():%Y%m%d-%H%M%S}"), former)
        home.write_secret(path, key)
    settings.SECRET_KEY = settings.TWE_SECRET_KEY or key
