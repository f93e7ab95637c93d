"""The doctor checks the install. Each check has a process of its own, since a bad driver can abort one."""

import json
import subprocess
import sys
from collections.abc import Iterator

from kluster3d.diagnostics.checks import CHECKS, REINSTALL, Finding

_PATIENCE_S = 300


def examine() -> Iterator[tuple[str, Finding]]:
    for name in CHECKS:
        yield name, _run(name)


def _run(name: str) -> Finding:
    command = [sys.executable, "-P", "-m", "kluster3d.diagnostics.checks", name]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_PATIENCE_S)
    except subprocess.TimeoutExpired:
        return Finding("fault", f"no answer in {_PATIENCE_S} s", "Update the system's drivers, and try again")
    if done.returncode == 0:
        return Finding(*json.loads(done.stdout.splitlines()[-1]))
    complaints = done.stderr.strip().splitlines()
    cause = complaints[-1] if complaints else f"it ended with status {done.returncode}"
    return Finding("fault", cause, REINSTALL)
