"""This script starts a game from the menu of whichever release is on its path, as a player would.

It prints the seconds that it waited for the menu, and then for the table.
"""

import sys
from runpy import run_module
from time import time
from typing import Any

from kluster3d.app.shell import Shell

_PRESSES_S = (5.0, 10.0)  # after the menu shows: New game, and Start

launched_at = float(sys.argv[1])
plain_frame = Shell.frame
marks: list[float] = []  # when the menu showed, and each press


def watched_frame(shell: Any, elapsed_s: float) -> bool:
    changed = plain_frame(shell, elapsed_s)
    now = time()
    words = {getattr(item, "text", "") for item in shell.ui.items}
    if not marks:
        if "New game" in words:
            marks.append(now)
    elif len(marks) <= len(_PRESSES_S):
        if now - marks[0] > _PRESSES_S[len(marks) - 1]:
            change = sys.modules[type(shell.input).__module__].Change
            shell.input.waiting.extend([change("enter", 1), change("enter", 0)])
            marks.append(now)
    elif "Menu" in words:
        print(marks[0] - launched_at, now - marks[-1])
        sys.exit()
    return changed


Shell.frame = watched_frame  # type: ignore[method-assign,assignment]
sys.argv[1:] = ["--size", "1280x720", "--quality", "low", "--lang", "en"]
run_module("kluster3d", run_name="__main__")
