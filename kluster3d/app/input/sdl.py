"""SDL 2 reads the gamepads and plays the sound. It is slow to import, so the first screen does without."""

import warnings

with warnings.catch_warnings(action="ignore"):  # it announces which binaries it has found
    import sdl2

__all__ = ["sdl2"]

sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")  # or it would swallow Ctrl+C
