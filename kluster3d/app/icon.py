"""The window's icon."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
from panda3d.core import Filename, GraphicsWindow, WindowProperties
from PIL import Image

_FILE = Path(__file__).with_name("icon.ico" if sys.platform == "win32" else "icon.png")
_CARDINAL = 6
_BITS = 32
_REPLACE = 0  # Xlib's numbers


def show_icon(window: GraphicsWindow) -> None:
    if sys.platform in ("win32", "darwin"):
        properties = WindowProperties()
        properties.set_icon_filename(Filename.from_os_specific(str(_FILE)))
        window.request_properties(properties)
    else:
        with suppress(OSError):
            _tell_x11(window.get_window_handle().get_int_handle())


def _tell_x11(handle: int) -> None:
    """Panda 1.10 ignores the icon there."""
    with Image.open(_FILE) as image:
        argb = np.frombuffer(image.convert("RGBA").tobytes("raw", "BGRA"), "<u4").tolist()
        values = (ctypes.c_ulong * (2 + len(argb)))(*image.size, *argb)
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if display := ctypes.c_void_p(x11.XOpenDisplay(None)):
        names = map(ctypes.c_ulong, (handle, x11.XInternAtom(display, b"_NET_WM_ICON", 0), _CARDINAL))
        x11.XChangeProperty(display, *names, _BITS, _REPLACE, values, len(values))
        x11.XCloseDisplay(display)
