"""Draws with OpenGL: at once for the window, and in many passes for the studio."""
