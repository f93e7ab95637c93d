"""These are the checks that `doctor` makes. Run with a check's name, this prints its finding as JSON."""

import json
import os
import platform
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Literal, NamedTuple

from kluster3d.model.errors import KlusterError
from kluster3d.runtime.system import extra_advice, load_cpp_runtime
from kluster3d.runtime.version import VERSION

if TYPE_CHECKING:
    from panda3d.core import GraphicsOutput

REINSTALL = "Install kluster3d again, in a new environment"
_TRIAL_BYTES = 1_000_000  # As large as a kernel, since an empty file fits even on a full disk.


class Finding(NamedTuple):
    state: Literal["ok", "note", "fault"]  # with a note, the rest still works
    detail: str
    cure: str = ""


def _program() -> Finding:
    return Finding("ok", f"kluster3d {VERSION}, Python {platform.python_version()}, {platform.platform()}")


def _physics() -> Finding:
    from kluster3d import Game, Place

    game = Game()
    game.play(Place())
    if game.play(Place(at_mm=(28, 0), pole="south")).reason != "kluster":
        return Finding("fault", "two stones side by side did not snap", REINSTALL)
    return Finding("ok", "two stones snap together")


def _cache() -> Finding:
    from kluster3d.runtime.cache import cache_folder, damaged_files

    folder = cache_folder()
    damaged = damaged_files()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_TRIAL_BYTES))
            trial.flush()
        for path in damaged:
            path.unlink(missing_ok=True)
    except OSError as error:
        problem = f"cannot write to {folder} ({error.strerror}), so every start is slow"
        return Finding("note", problem, "Make room, or set KLUSTER3D_HOME to a writable folder")
    if damaged:
        return Finding("note", f"removed {len(damaged)} damaged file(s)", "They are rebuilt when next needed")
    return Finding("ok", str(folder))


def _window() -> Finding:
    from panda3d.core import WindowProperties

    from kluster3d.diagnostics.trial_pictures import draw_as_the_game
    from kluster3d.render.raster.graphics import has_display, open_window
    from kluster3d.view.automatic_quality import fitting_quality

    if not has_display():
        return Finding("note", "there is no display", "To play, use a desktop or xvfb-run")
    window = open_window(WindowProperties(), (200, 200))
    quality = fitting_quality(window.get_gsg().get_driver_renderer())
    draw_as_the_game(window, quality)
    return Finding("ok", f"{_driver_name(window)}; quality {quality}")


def _offscreen() -> Finding:
    from kluster3d.diagnostics.trial_pictures import draw_as_the_studio
    from kluster3d.render.raster.graphics import open_buffer

    host = open_buffer((16, 16))
    draw_as_the_studio(host)
    return Finding("ok", _driver_name(host))


def _driver_name(output: "GraphicsOutput") -> str:
    driver = output.get_gsg()
    return f"{driver.get_driver_renderer()}, OpenGL {driver.get_driver_version()}"


def _sound() -> Finding:
    from kluster3d.app.audio.speaker import default_speaker

    speaker = default_speaker()
    if speaker.is_playing:
        return Finding("ok", f"playing through {speaker.driver}")
    return Finding("note", "there is no audio device", "Connect one; until then the game is silent")


def _films() -> Finding:
    from kluster3d.studio.output.videos import missing_codecs

    if missing := missing_codecs():
        return Finding("note", f"PyAV lacks {', '.join(missing)}", "Install av from its own wheel")
    return Finding("ok", "MP4, WebM and GIF")


def _folders() -> Finding:
    from kluster3d.files.folders import data_folder, settings_file
    from kluster3d.runtime.cache import cache_folder

    folders = settings_file().parent, data_folder(), cache_folder()
    if locked := [str(folder) for folder in folders if not _can_hold_files(folder)]:
        return Finding(
            "fault", f"cannot write to {', '.join(locked)}", "Set KLUSTER3D_HOME to a writable folder"
        )
    return Finding("ok", ", ".join(map(str, folders)))


def _can_hold_files(folder: Path) -> bool:
    nearest = next(filter(os.path.exists, (folder.absolute(), *folder.absolute().parents)))
    return nearest.is_dir() and os.access(nearest, os.W_OK)


def _settings() -> Finding:
    from kluster3d.files.settings import load_settings

    _, problem = load_settings()
    if problem:
        return Finding("note", problem, "Mend or delete that file")
    return Finding("ok", "readable")


def _extra(name: str, *modules: str) -> Finding:
    try:
        for module in modules:
            import_module(module)
    except (ImportError, OSError) as error:
        return Finding("note", f"not available ({error})", f"To add it: {extra_advice(name)}")
    return Finding("ok", " and ".join(modules))


CHECKS: dict[str, Callable[[], Finding]] = {
    "program": _program,
    "physics": _physics,
    "cache": _cache,
    "window": _window,
    "rendering": _offscreen,
    "sound": _sound,
    "films": _films,
    "folders": _folders,
    "settings": _settings,
    "extra photo": partial(_extra, "photo", "mitsuba", "pyoidn"),
    "extra bench": partial(_extra, "bench", "magpylib", "simplepbr"),
}

if __name__ == "__main__":
    try:
        load_cpp_runtime()
        print(json.dumps(CHECKS[sys.argv[1]]()))
    except KlusterError as error:  # its message gives the cause, and then the cure
        cause, _, cure = str(error).partition(". ")
        print(json.dumps(Finding("fault", cause, cure)))
