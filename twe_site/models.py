from django.db import models


class SharedKey(models.Model):
    """The secret key of every host that uses this PostgreSQL database. There is one row."""

    key = models.TextField()

    def __str__(self) -> str:
        return "The secret key"


class KeyDigest(models.Model):
    """Recognises the secret key that this database was last served with. There is one row."""

    digest = models.TextField()

    def __str__(self) -> str:
        return "The secret key's digest"
