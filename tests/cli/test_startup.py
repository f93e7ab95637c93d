import os
import subprocess
import sys

import pytest
from xdriver import INSTALLED

WINDOW = {"panda3d", "av", "mitsuba"}
NOT_FOR_A_GAME = WINDOW | {"trimesh", "networkx", "PIL", "scipy.ndimage", "scipy.cluster", "scipy.stats"}
ONE_MOVE = "import kluster3d as k; k.Game(seed=5150).play(k.Place(at_mm=(0, 0)))"


@pytest.mark.parametrize(
    ("arguments", "needed", "spared"),
    [
        ("--help", "typer", {"numpy", "pydantic", "panda3d", "pybullet"}),
        ("stones -o out", "trimesh", WINDOW | {"numba", "pybullet"}),
        ("simulate scene.toml", "pybullet", NOT_FOR_A_GAME),
    ],
    ids=["help", "stones", "simulate"],
)
def test_a_command_imports_only_what_it_needs(tmp_path, arguments, needed, spared):
    (tmp_path / "scene.toml").write_text("[set]\nseed = 5151\n[[moves]]\ndo = 'place'")
    imported = imports_of(
        f"sys.argv += {arguments.split()}; from kluster3d.cli import main; main()", tmp_path
    )
    assert imported & {needed, *spared} == {needed}


def test_a_program_that_plays_imports_only_what_a_game_needs(tmp_path):
    assert imports_of(ONE_MOVE, tmp_path) & {"pybullet", "typer", *NOT_FOR_A_GAME} == {"pybullet"}


def imports_of(program, folder):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    command = [sys.executable, "-c", f"{listing}; {program}"]
    return set(subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr.split())


def test_the_shell_completes_commands():
    asking = {"_KLUSTER3D_COMPLETE": "complete_bash", "COMP_WORDS": "kluster3d re", "COMP_CWORD": "1"}
    done = subprocess.run([INSTALLED], env=os.environ | asking, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["replay", "render", "records"], "")
