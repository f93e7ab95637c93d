"""A real X server for the real program. These tests fail, and never skip, where one is missing."""

import os
import shutil
import subprocess

import pytest


@pytest.fixture
def start_x():
    servers = []

    def start(*options):
        missing = [name for name in ("Xvfb", "xdotool") if not shutil.which(name)]
        assert not missing, f"the window tests need {missing}; on Debian or Ubuntu: apt install xvfb xdotool"
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1280x720x24",
            *options,
        ]
        servers.append(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        return os.environ | {"DISPLAY": ":" + servers[-1].stdout.readline().strip()}

    yield start
    for server in servers:
        server.terminate()
        server.wait()


@pytest.fixture
def launch(start_x):
    """Starts a program on the test's X server, and ends it afterwards."""
    environment, programs = start_x(), []

    def start(*command, **variables):
        program = subprocess.Popen(
            list(map(str, command)), env=environment | variables, stderr=subprocess.PIPE, text=True
        )
        programs.append(program)
        return program, environment

    yield start
    for program in programs:
        program.kill()
        program.wait()
