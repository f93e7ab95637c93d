"""This module handles the differences between operating systems, and words advice for the user's own."""

import os
import stat
import sys
import textwrap
import warnings

from kluster3d.model.errors import KlusterError

_NO_RUNTIME = "Microsoft's Visual C++ runtime is missing; install the 'Visual C++ Redistributable' for x64"
_ERROR_ICON = 0x10  # Windows' MB_ICONERROR
_ALERT_COLUMNS = 80  # characters


def load_cpp_runtime() -> None:
    """Load Windows' C++ runtime before Panda3D loads its own, which is too old for Mitsuba.

    Numba and pybullet need one too, and bring none.
    """
    if sys.platform == "win32":
        from ctypes import WinDLL

        try:
            WinDLL("msvcp140.dll")
        except OSError:
            raise KlusterError(_NO_RUNTIME) from None


def was_double_clicked() -> bool:
    """Tell whether the desktop started the program, so that nobody reads what it prints."""
    if sys.stderr is None:
        return True
    if len(sys.argv) > 1 or sys.platform == "win32" or os.isatty(2):
        return False
    return not stat.S_ISFIFO(os.fstat(2).st_mode)  # behind a pipe there is a program that reads it


def show_alert(message: str) -> None:
    """Show the message in a box of the system's, and wait until it is dismissed."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.user32.MessageBoxW(None, message, "Kluster 3D", _ERROR_ICON)
    else:
        with warnings.catch_warnings(action="ignore"):  # it announces which binaries it has found
            import sdl2
        lines = textwrap.fill(message, _ALERT_COLUMNS, break_on_hyphens=False).encode(errors="replace")
        sdl2.SDL_ShowSimpleMessageBox(sdl2.SDL_MESSAGEBOX_ERROR, b"Kluster 3D", lines, None)


def extra_advice(extra: str) -> str:
    """Say how to install one of the optional extras. Only double quotes suit every system's shell."""
    return f'in the source folder, run pip install ".[{extra}]"'


def graphics_advice() -> str:
    """Say what to do on this system when OpenGL is missing or too old."""
    if sys.platform == "win32":
        return "Install the graphics driver from its maker; Remote Desktop and virtual machines may have none"
    if sys.platform == "darwin":
        return "Update macOS; a virtual machine may have no OpenGL"
    return "Update the graphics driver; on Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri"
