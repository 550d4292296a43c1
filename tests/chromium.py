import os
import shutil

# The headless shell is the same engine with less around it, so it opens pages sooner.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    return os.environ.get("TWE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
