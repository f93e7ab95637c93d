"""The table tops and cords that a game can have. The command line lists them, so this imports no NumPy."""

from typing import Literal

Surface = Literal["oak", "felt", "slate", "glass"]
SURFACE_FRICTION: dict[Surface, float] = {"oak": 0.35, "felt": 0.55, "slate": 0.45, "glass": 0.22}  # assumed

CordShape = Literal["circle", "oval", "wavy", "none"]
SHORTEST_CORD_MM = 400.0
LONGEST_CORD_MM = 3000.0
