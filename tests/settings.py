import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="twe-tests-")
os.environ["TWE_DATA_DIR"] = _home.name
os.environ.pop("TWE_PUBLIC_URL", None)

from twe_site.settings import *  # noqa: E402, F403
from twe_site.settings import STORAGES  # noqa: E402

STATIC_ROOT = None
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
