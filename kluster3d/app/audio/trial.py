"""Finds out, in a process of its own, whether SDL survives a look at the system's sound service.

SDL 2.32 crashes as it starts if a PulseAudio server has no output at all, and no call can tell beforehand.
"""

import subprocess
import sys

from kluster3d.app.input.sdl import sdl2

# It imports no package, so that it takes only a few hundredths of a second.
_STARTS_AUDIO = (
    f"import ctypes, os, sys; ctypes.CDLL(sys.argv[1]).SDL_Init({sdl2.SDL_INIT_AUDIO}); os._exit(0)"
)


def would_crash_sdl() -> bool:
    """Tells whether starting SDL's audio would end the process by a signal."""
    if sys.platform != "linux":
        return False
    command = [sys.executable, "-I", "-S", "-c", _STARTS_AUDIO, sdl2.dll.get_dll_file()]
    return subprocess.run(command, capture_output=True).returncode < 0
