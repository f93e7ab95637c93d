import os
import subprocess
import sys

from xdriver import INSTALLED


def test_help_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "kluster3d", "--help"]
    imported = {
        line.split()[-1]
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "typer" in imported
    assert not imported & {"numpy", "pydantic", "panda3d", "pybullet"}


def test_the_shell_completes_commands():
    asking = {"_KLUSTER3D_COMPLETE": "complete_bash", "COMP_WORDS": "kluster3d re", "COMP_CWORD": "1"}
    done = subprocess.run([INSTALLED], env=os.environ | asking, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["replay", "render"], "")
