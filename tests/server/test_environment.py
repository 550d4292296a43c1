"""What `bin/serve` does before it serves, here with no package to fetch."""

import runpy
import subprocess
import sys
import venv

import pytest

from tests.servers import ROOT


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.setenv("TWE_VENV", str(tmp_path / "venv"))
    return runpy.run_path(str(ROOT / "bin/environment.py"))


@pytest.fixture
def installed(environment, tmp_path):
    """An environment that is in step with the pins in `pins.txt`."""
    venv.create(folder := environment["VENV"], symlinks=True)
    for path in (tmp_path / "pins.txt", folder / "installed-pins.txt"):
        path.write_text("# Nothing\n")
    return folder


def test_an_environment_whose_python_was_upgraded_is_rebuilt(installed, tmp_path):
    def install():
        script = "import sys, environment as e; e.ROOT = e.Path(sys.argv[1]); e.install('pins.txt')"
        command = [sys.executable, "-c", script, tmp_path]
        return subprocess.check_output(command, cwd=ROOT / "bin", text=True)

    assert install() == ""
    (installed / "notes.txt").write_text("The host's own")
    [packages] = (installed / "lib").iterdir()
    packages.rename(packages.with_name("python3.1"))

    said = install()
    assert "Rebuilding" in said
    assert "Installing" in said
    assert install() == ""
    assert (installed / "notes.txt").exists()


def test_an_environment_whose_python_was_removed_is_cleared_for_rebuilding(environment, installed):
    assert environment["_works"]()
    for link in (installed / "bin").glob("python*"):
        link.unlink()
        link.symlink_to(installed / "gone")
    assert not environment["_works"]()

    environment["_clear"]()
    venv.create(installed, symlinks=True)
    assert environment["_works"]()


def test_a_32_bit_python_is_asked_for_no_package_that_lacks_its_wheels(environment, monkeypatch):
    pins = (ROOT / "requirements.txt").read_text()
    assert environment["_for_this_python"](pins) == pins.strip()
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    wanted = environment["_for_this_python"](pins)
    assert "psycopg==" in wanted
    assert "psycopg-binary==" not in wanted
    assert "uvloop==" not in wanted
