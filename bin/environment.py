"""Keeps `.venv` in step with the pinned requirements, using only the standard library."""

import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.platform != "win32":
    import fcntl

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("TWE_VENV") or ROOT / ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(*requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"TWE Table needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    VENV.mkdir(parents=True, exist_ok=True)
    with (VENV / "installing").open("w") as lock:
        if sys.platform != "win32":
            # Two commands started together must not install over one another.
            fcntl.flock(lock, fcntl.LOCK_EX)
        for name in requirements:
            _install(name)


def _install(name: str) -> None:
    pins, installed = (ROOT / name).read_bytes(), VENV / f"installed-{name}"
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == pins:
        return
    print(f"Installing {name} into {VENV} ...", flush=True)
    if not PYTHON.exists() or not any(VENV.glob("installed-*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "-r", str(ROOT / name)]
    if subprocess.run(pip).returncode:
        sys.exit(f"Could not install {name}. Check the network and run this again.")
    installed.write_bytes(pins)


def run(*arguments: str) -> None:
    """Become the environment's Python, so that signals reach it directly."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)
