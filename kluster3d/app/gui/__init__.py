"""A small immediate-mode interface: each frame, a screen says anew what it shows."""
