"""Opens an OpenGL window or buffer, or says why it cannot."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from panda3d.core import (
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    WindowProperties,
    load_prc_file_data,
)

from kluster3d.model.errors import KlusterError
from kluster3d.render.raster.driver import DEPTH_BITS, DrawingError
from kluster3d.runtime.stderr import muted_stderr

# Only ShowBase sweeps up spent states, with the textures that they hold; so they must go by their count.
_CONFIGURATION = """
garbage-collect-states false
gl-version 3 2
textures-power-2 none
print-pipe-types false
notify-level fatal
notify-level-glgsg error
default-directnotify-level error
model-cache-dir
dpi-aware true
"""
_NO_DISPLAY = (
    "cannot open a window: {cause}. Run it on a desktop, or under xvfb-run;"
    " `kluster3d simulate` needs no display"
)
_NO_OPENGL = "OpenGL 3.2 is not available"
_USES_X11 = sys.platform not in ("win32", "darwin")


def has_display() -> bool:
    return not _USES_X11 or bool(os.environ.get("DISPLAY"))


def open_window(properties: WindowProperties, size: tuple[int, int] | None) -> GraphicsOutput:
    """Open a window. With no size it is 1280×720, or larger on a screen of many pixels."""
    if not has_display():
        raise KlusterError(_NO_DISPLAY.format(cause="there is no display (DISPLAY is not set)"))
    pipe = _pipe("pandagl")
    if pipe and not pipe.is_valid() and _USES_X11 and not pipe.get_display_width():
        raise KlusterError(_NO_DISPLAY.format(cause=f"the display {os.environ['DISPLAY']} does not answer"))
    magnification = 1.0
    if pipe:
        magnification = max(1.0, min(pipe.get_display_width() / 1920, pipe.get_display_height() / 1080))
    properties.set_size(size or (round(1280 * magnification), round(720 * magnification)))
    return _output(pipe, properties, GraphicsPipe.BF_require_window)


def open_buffer(size: tuple[int, int]) -> GraphicsOutput:
    """Open an offscreen buffer with a context of its own. On Linux this needs no display."""
    properties = WindowProperties()
    properties.set_size(size)
    with display_hidden():
        pipe = _pipe("p3headlessgl" if sys.platform == "linux" else "pandagl")
        return _output(pipe, properties, GraphicsPipe.BF_refuse_window)


@contextmanager
def display_hidden() -> Iterator[None]:
    """Have EGL go straight to the graphics card.

    It would otherwise go through the X server. Nvidia's driver then fails unless that server is its own,
    which it is not under Xvfb, VNC or `ssh -X`.
    """
    display = os.environ.pop("DISPLAY", None)
    try:
        yield
    finally:
        if display is not None:
            os.environ["DISPLAY"] = display


def _pipe(module: str) -> GraphicsPipe | None:
    load_prc_file_data("kluster3d", _CONFIGURATION)
    with muted_stderr():  # Xlib lists the extensions that it misses
        return GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)


def _output(pipe: GraphicsPipe | None, properties: WindowProperties, kind: int) -> GraphicsOutput:
    wanted = FrameBufferProperties()
    wanted.set_rgba_bits(8, 8, 8, 0)
    wanted.rgb_color = True
    wanted.depth_bits = DEPTH_BITS
    # Windows and macOS refuse a buffer with a back buffer, and Nvidia's EGL complains of one without.
    is_window = kind == GraphicsPipe.BF_require_window
    wanted.back_buffers = 1 if is_window or sys.platform == "linux" else 0
    engine = GraphicsEngine.get_global_ptr()
    with muted_stderr():  # a failure is told in our own words below
        output = None
        if pipe and pipe.is_valid():
            output = engine.make_output(pipe, "Kluster 3D", 0, wanted, properties, kind)
        engine.open_windows()
    atexit.register(engine.remove_all_windows)  # or Panda aborts the process on its way out
    if not output or not output.is_valid():
        raise DrawingError(_NO_OPENGL)
    output.set_clear_color((0.07, 0.055, 0.045, 1))
    driver = output.get_gsg()
    if (driver.get_driver_shader_version_major(), driver.get_driver_shader_version_minor()) < (1, 50):
        raise DrawingError(_NO_OPENGL)
    depth_bits = output.get_fb_properties().depth_bits
    if is_window and depth_bits < DEPTH_BITS:
        raise DrawingError(f"the graphics driver gave a window {depth_bits} bits of depth, not {DEPTH_BITS}")
    return output
