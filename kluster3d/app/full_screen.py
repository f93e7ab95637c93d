"""Takes the window to full screen on the monitor that it is on, and back."""

import sys

from panda3d.core import GraphicsWindow, WindowProperties

Bounds = tuple[int, int, int, int]  # left, top, right and bottom, in the desktop's pixels

_NEAREST_MONITOR = 2  # MONITOR_DEFAULTTONEAREST
_CENTRED = -2  # Panda reads this coordinate as "in the middle of the first monitor"


class FullScreen:
    """Panda's own full screen on Windows always takes the first monitor.

    So there, the window loses its frame and covers its monitor, which Windows treats as full screen.
    """

    def __init__(self, window: GraphicsWindow) -> None:
        self._window = window
        self._windowed: WindowProperties | None = None  # what to return to, while the screen is full

    def switch(self, full: bool) -> None:
        """Make the window so, unless it is already."""
        if full and self._windowed is None:
            self._windowed = self._window.get_properties()
            self._window.request_properties(self._filling())
        elif not full and self._windowed is not None:
            self._window.request_properties(_restoring(self._windowed))
            self._windowed = None

    def _filling(self) -> WindowProperties:
        if monitor := _windows_monitor_of(self._window):
            return covering(monitor)
        pipe = self._window.get_pipe()
        properties = WindowProperties()
        properties.fullscreen = True
        properties.set_size(pipe.get_display_width(), pipe.get_display_height())
        return properties


def covering(monitor: Bounds) -> WindowProperties:
    """Give the properties of a window with no frame that covers that monitor."""
    left, top, right, bottom = monitor
    if left == _CENTRED:
        left -= 1
    if top == _CENTRED:
        top -= 1
    properties = WindowProperties()
    properties.undecorated = True
    properties.set_origin(left, top)
    properties.set_size(right - left, bottom - top)
    return properties


def _restoring(windowed: WindowProperties) -> WindowProperties:
    properties = WindowProperties()
    if sys.platform == "win32":
        properties.undecorated = False
    else:
        properties.fullscreen = False
    properties.set_size(windowed.get_size())
    if windowed.has_origin():
        properties.set_origin(windowed.get_origin())
    return properties


def _windows_monitor_of(window: GraphicsWindow) -> Bounds | None:
    """Ask Windows for the monitor that shows most of the window. On other systems, give None."""
    bounds = None
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        class MonitorInfo(ctypes.Structure):
            _fields_ = (
                ("size", wintypes.DWORD),
                ("whole", wintypes.RECT),
                ("work_area", wintypes.RECT),
                ("flags", wintypes.DWORD),
            )

        user32 = ctypes.WinDLL("user32")
        user32.MonitorFromWindow.restype = wintypes.HMONITOR
        handle = wintypes.HWND(window.get_window_handle().get_int_handle())
        monitor = wintypes.HMONITOR(user32.MonitorFromWindow(handle, _NEAREST_MONITOR))
        info = MonitorInfo(ctypes.sizeof(MonitorInfo))
        user32.GetMonitorInfoW(monitor, ctypes.byref(info))
        bounds = info.whole.left, info.whole.top, info.whole.right, info.whole.bottom
    return bounds
