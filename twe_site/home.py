"""The folder that holds an installation's database and secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

KEY_FILE = "secret_key"


def secret_key(folder: Path) -> str:
    """The key that signs every link. It is made once: a new one would lock everybody out."""
    try:
        if not (folder / KEY_FILE).exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Two processes that start at once must agree on one key.
            with FileLock(folder / f"{KEY_FILE}.lock"):
                if not (folder / KEY_FILE).exists():
                    write_secret(folder / KEY_FILE, secrets.token_urlsafe(50))
        return (folder / KEY_FILE).read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"TWE_DATA_DIR: cannot keep data in {folder}: {error.strerror}."
        ) from error


def write_secret(path: Path, secret: str) -> None:
    """Whole or not at all, and readable by its owner alone."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secret)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
