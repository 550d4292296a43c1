from django.db import models


class SharedKey(models.Model):
    """The secret key of every host that uses this PostgreSQL database. There is one row."""

    key = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
