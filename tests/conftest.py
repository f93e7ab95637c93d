import gc
import os
import shlex
import sys
from contextlib import suppress
from math import inf
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from kluster3d.cli import main
from kluster3d.text import use_language

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would search all the imported libraries again.


@pytest.fixture(scope="session")
def shared_cache(pytestconfig):
    """Keeps kernels, stones and textures for every worker and for later runs. `--cache-clear` empties it."""
    return pytestconfig.cache.mkdir("kluster3d")


@pytest.fixture(autouse=True)
def empty_buffers():
    """Panda3D keeps every buffer with its scene, and draws it in each frame, until it is removed."""
    yield
    if desk := sys.modules.get("desk"):
        desk.empty_buffers()


@pytest.fixture(autouse=True)
def home(tmp_path, shared_cache, monkeypatch):
    """No test touches the user's own settings or games."""
    folder = tmp_path / "home"
    folder.mkdir()
    with suppress(OSError):  # Windows allows links only to some users
        (folder / "cache").symlink_to(shared_cache)
    monkeypatch.setenv("KLUSTER3D_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("KLUSTER3D_LISTEN", "127.0.0.1")  # No test opens a socket to the network.
    use_language("en")
    return folder


@pytest.fixture(autouse=True)
def seeded_luck(monkeypatch):
    """The program draws its seeds for deals, rounds and puzzles from this. A test gets the same each time."""
    monkeypatch.setattr("secrets.randbelow", Random(0).randrange)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """Gives the test a cache of its own, whose folder does not exist yet."""
    monkeypatch.setenv("KLUSTER3D_HOME", str(tmp_path / "own"))
    return tmp_path / "own" / "cache"


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Runs a command line in the test's folder, and returns its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr("kluster3d.cli.progress._LOG_EVERY_S", inf)  # or stderr would depend on the speed

    def command(line):
        monkeypatch.setattr(sys, "argv", ["kluster3d", *shlex.split(line.replace(os.sep, "/"))])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capfd.readouterr()

    return command


@pytest.fixture
def figure(request, capsys):
    """Prints a measured figure for the docs, in the full runs only."""

    def show(text):
        if request.node.get_closest_marker("slow"):
            with capsys.disabled():
                print(f"\n{request.node.originalname}: {text}")

    return show
