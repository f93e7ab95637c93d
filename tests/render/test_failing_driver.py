"""A picture that the driver did not draw is an error. Every failure here is a real one of Mesa's."""

import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from desk import Desk, buffer_of
from panda3d.core import Texture
from PIL import Image
from tables import stone

from kluster3d.app.screens.photo.screen import PhotoScreen
from kluster3d.diagnostics import doctor
from kluster3d.files.folders import photos_folder
from kluster3d.render.raster import shaders
from kluster3d.render.raster.driver import DrawingError, texture_buffer

needs_mesa = pytest.mark.skipif(sys.platform != "linux", reason="it breaks Mesa's driver and its EGL")

# Runs the command line, and destroys the OpenGL context behind Panda's back once a frame has been saved.
LOSING_ITS_CONTEXT = """
import ctypes, pathlib
from kluster3d.cli import main
from kluster3d.render.raster.accumulation import AccumulationBuffer

egl = ctypes.CDLL("libEGL.so.1")
egl.eglGetCurrentDisplay.restype = egl.eglGetCurrentContext.restype = ctypes.c_void_p
add_pass = AccumulationBuffer.add_pass

def add_pass_and_lose_context(*arguments):
    add_pass(*arguments)
    if any(pathlib.Path().rglob("*.png")):
        display, context = ctypes.c_void_p(egl.eglGetCurrentDisplay()), egl.eglGetCurrentContext()
        egl.eglMakeCurrent(display, None, None, None)
        egl.eglDestroyContext(display, ctypes.c_void_p(context))

AccumulationBuffer.add_pass = add_pass_and_lose_context
main()
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def spoil(monkeypatch):
    """Changes the text of one of the shaders, for this test alone."""
    text_of = shaders._text
    monkeypatch.setattr(shaders, "_programs", [])

    def change(name, old, new):
        assert old in text_of(name)
        spoilt = {name: text_of(name).replace(old, new)}
        monkeypatch.setattr(shaders, "_text", cache(lambda asked: spoilt.get(asked) or text_of(asked)))
        shaders.program.cache_clear()

    yield change
    shaders.program.cache_clear()


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("name", "old", "new", "out", "cause"),
    [
        ("stone.frag", "float facing =", "float facing = oops *", "a.png", "oops"),
        ("solid.vert", "out vec2 uv;", "flat out vec2 uv;", "a.mp4 --seconds 0.2", "uv"),
    ],
    ids=["a still whose shader does not compile", "a film whose shaders do not link"],
)
def test_a_render_with_a_refused_shader_names_it_and_keeps_no_picture(
    run, spoil, folder, name, old, new, out, cause
):
    spoil(name, old, new)
    status, _, err = run(f"render -o {folder}/{out} --size 64x36 --samples 1")
    assert status == 1
    assert "the graphics driver refused the shader" in err
    assert name in err
    assert cause in err
    assert [path for path in files_in(folder) if path.suffix in (".png", ".mp4", ".npy")] == []


@needs_mesa
def test_a_film_whose_context_is_lost_fails_and_keeps_only_frames_that_were_drawn(folder):
    words = ["render", "-o", "a.mp4", "--size", "64x36", "--samples", "1", "--seconds", "4"]
    done = subprocess.run(
        [sys.executable, "-c", LOSING_ITS_CONTEXT, *words], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "cannot draw: the graphics driver has lost its context" in done.stderr
    assert not (folder / "a.mp4").exists()
    frames = [np.asarray(Image.open(path), float) for path in sorted(folder.rglob("*.png"))]
    assert frames[0].std() > 10
    assert all(abs(frame.mean() - frames[0].mean()) < 20 for frame in frames)


@needs_mesa
def test_doctor_finds_a_driver_that_compiles_no_shader(run, monkeypatch):
    monkeypatch.setattr(doctor, "CHECKS", ["rendering"])
    if "Mesa" not in buffer_of((64, 36)).get_gsg().get_driver_version():
        pytest.skip("only Mesa can be told to refuse every shader")
    monkeypatch.setenv("force_glsl_version", "110")
    monkeypatch.setenv("MESA_SHADER_CACHE_DISABLE", "true")  # or it crashes on shaders that it has seen
    status, out, _ = run("doctor --json")
    finding = json.loads(out)["checks"]["rendering"]
    assert (status, finding["state"]) == (1, "fault")
    assert "refused the shader" in finding["detail"]
    assert finding["cure"].startswith("Update the graphics driver")


def test_a_buffer_that_the_driver_cannot_give_is_an_error():
    host = buffer_of((64, 36))
    too_wide = host.get_gsg().get_max_texture_dimension() + 1
    outputs = len(host.engine.windows)
    with pytest.raises(DrawingError, match=f"gave no buffer of {too_wide}x8 pixels with 16 bits"):
        texture_buffer(host, (too_wide, 8), -1, Texture(), colour_bits=16)
    with pytest.raises(DrawingError, match="and 64 of depth"):
        texture_buffer(host, (8, 8), -1, Texture(), depth_bits=64)
    assert len(host.engine.windows) == outputs


def test_photo_mode_tells_of_a_refused_shader_and_the_game_goes_on(spoil):
    spoil("one_pass.frag", "colour =", "colour = oops +")
    desk = Desk((480, 270))
    desk.sit_down(game={}, stones=[stone(0, 90)])
    table = desk.screen
    for _ in range(2):  # the driver complains only the first time
        desk.shell.notice = None
        desk.press("p")
        desk.until(lambda: desk.shell.notice or isinstance(desk.screen, PhotoScreen))
        assert "refused the shader copy.vert with one_pass.frag" in desk.shell.notice[0]
        assert desk.screen is table
    desk.shell.viewport.draw()
    assert np.asarray(desk.picture()).std() > 10
    assert files_in(photos_folder()) == []
