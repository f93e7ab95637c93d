"""Runs the program with fixed stones, and writes what each frame shows to the file in SPY_FILE."""

import json
import os
import secrets
from pathlib import Path
from time import sleep

import kluster3d.app.shell
from kluster3d.app.gui import theme
from kluster3d.app.gui.painter import Line, RoundedRect
from kluster3d.app.router import Router
from kluster3d.app.shell import Shell
from kluster3d.cli import main
from kluster3d.view.viewport import Viewport

frame = Shell.frame
draw = Viewport.draw
path = Path(os.environ["SPY_FILE"])


def watched_frame(shell, elapsed_s):
    changed, camera = frame(shell, elapsed_s), shell.viewport.camera
    if "f9" in shell.input.pressed:
        raise ZeroDivisionError("F9 stands in for a fault in the program")
    shell.spied = getattr(shell, "spied", 0) + (not shell.input.waiting)
    screen = shell.router.top
    placement = screen.table.placement if hasattr(screen, "table") else None
    boxes = [item for item in shell.ui.items if isinstance(item, RoundedRect)]
    seen = {
        "frame": shell.spied,
        "screen": screen and type(screen).__name__,
        "lines": [(item.text, item.pixels) for item in shell.ui.items if isinstance(item, Line)],
        "focus": next((box.pixels for box in boxes if box.edge == theme.INK), None),
        "quality": shell.viewport.quality,
        "pointer": shell.input.pointer,
        "ready": bool(placement and placement.ready and camera.now == camera.goal and not changed),
        "sees_fault": bool(placement and screen.table.frame.faults),
        "spots": {x: camera.pixel_of((x / 1000, 0, 0)) for x in (-80, 0, 103, 121)},
    }
    path.with_suffix(".new").write_text(json.dumps(seen))
    path.with_suffix(".new").replace(path)
    return changed


def slow_draw(viewport, drawing):
    draw(viewport, drawing)
    if drawing and viewport.quality != "low":
        sleep(0.25)


secrets.randbelow = lambda _: 0  # some stones squeeze the cord out from under them, and are then not out
Shell.frame = watched_frame
if "SPY_SLOW_CHIP" in os.environ:  # which is taken for a middling one, and draws four frames a second at most
    kluster3d.app.shell.fitting_quality = lambda _: "medium"
    Viewport.draw = slow_draw
if "SPY_NEVER_QUITS" in os.environ:
    Router.quit = Router.go_home
main()
