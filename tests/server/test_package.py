"""The lock, the wheel, the git URL and the container's files."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests import postgres
from tests.seats import Gm
from tests.server.sockets import open_socket, read_up_to
from tests.servers import ROOT, Server

pytestmark = pytest.mark.sqlite


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pins(lock):
    return dict(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / lock).read_text(), re.MULTILINE))


def test_the_locks_satisfy_pyproject_and_agree():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())
    runtime, dev = pins("requirements.txt"), pins("requirements-dev.txt")
    for locked, wanted in (
        (runtime, declared["project"]["dependencies"]),
        (dev, declared["dependency-groups"]["dev"]),
    ):
        for each in map(Requirement, wanted):
            pin = locked.get(canonicalize_name(each.name))
            assert pin, f"Run bin/lock for {each}"
            assert pin in each.specifier, f"Run bin/lock for {each}"
    assert runtime | dev == dev | runtime


def install(folder, source):
    """Into a new environment. Returns the folder of its programs."""
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install"]
    run(*pip, "--no-compile", "-c", ROOT / "requirements.txt", source, cwd=folder)
    return folder / "bin"


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return install(folder / "environment", wheel)


class Installed(Server):
    def __init__(self, folder, programs, command, *flags, **settings):
        super().__init__(folder, *flags, from_nothing=True, **settings)
        self.program = (programs / command[0], *command[1:])
        self.environment.pop("PYTHONPATH", None)

    def share_static_files(self):
        """It must find its own."""


def assert_it_plays(server):
    gm = Gm(server.http)
    asha = gm.add("Asha")
    with open_socket(server, gm) as socket:
        assert "stamina: might 3" in read_up_to(socket, gm.hit(asha, 1)["number"])
    for path in (f"/enter/{gm.token}", "/api/v1/docs", "/admin/"):
        page = server.http.get(path, follow_redirects=True)
        files = re.findall(r'"(/static/[^"#]+)', page.text)
        assert {server.http.get(each).status_code for each in files} == {200}


def test_the_wheel_plays_a_table(from_wheel, tmp_path):
    with Installed(tmp_path, from_wheel, ["twe", "serve"]) as server:
        assert_it_plays(server)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is not a git clone.")
def test_the_git_url_plays_a_table(tmp_path):
    programs = install(tmp_path / "environment", f"git+{ROOT.as_uri()}")
    with Installed(tmp_path, programs, ["twe", "serve"]) as server:
        assert_it_plays(server)


@pytest.fixture(scope="module")
def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        found = shutil.which(command[0])
        if found and not subprocess.run([*command, "version"], capture_output=True).returncode:
            return [*command, "--env-file", os.devnull, "--file", ROOT / "docker-compose.yml"]
    return pytest.skip("No Docker Compose. Its client alone is enough.")


def services(compose, password):
    environment = os.environ | {"POSTGRES_PASSWORD": password}
    return yaml.safe_load(run(*compose, "config", env=environment))["services"]


def test_compose_has_no_password_of_its_own(compose):
    with pytest.raises(AssertionError, match="POSTGRES_PASSWORD"):
        services(compose, "")


@pytest.mark.skipif(not postgres.programs(), reason=postgres.HOW_TO_GET)
def test_the_containers_own_commands_migrate_serve_and_report_health(compose, from_wheel, tmp_path):
    cluster = postgres.shared_cluster()
    app = services(compose, cluster.password)["app"]
    settings = app["environment"]
    postgres.execute(cluster.url(), "CREATE DATABASE twe")
    settings["DATABASE_URL"] = settings["DATABASE_URL"].replace(
        "database:5432", f"127.0.0.1:{cluster.port}"
    )
    server = Installed(tmp_path, from_wheel, app["command"], "--host", "127.0.0.1", **settings)

    dockerfile = (ROOT / "Dockerfile").read_text()
    [health] = re.findall(r"^HEALTHCHECK .* CMD (.*)", dockerfile, re.MULTILINE)
    [start] = re.findall(r"^CMD (.*)", dockerfile, re.MULTILINE)
    assert app["command"][:-2] == json.loads(start)
    program, *arguments = json.loads(health.replace(":8000", f":{server.port}"))

    def is_healthy():
        check = subprocess.run([from_wheel / program, *arguments], env={}, capture_output=True)
        return check.returncode == 0

    with server:
        assert is_healthy()
        assert_it_plays(server)
    assert not is_healthy()
