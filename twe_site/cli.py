"""The `twe` command: `twe serve`, and every other management command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twe_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, which may refuse a value
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
