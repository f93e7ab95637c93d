"""The 24 patterns of a set. They differ in corners and in size, so that no two stones look alike."""

from typing import NamedTuple

OVAL = 0  # corners


class Pattern(NamedTuple):
    corners: int
    length_mm: float
    width_mm: float
    height_mm: float


BAG = (
    Pattern(OVAL, 18.0, 13.6, 7.9),
    Pattern(OVAL, 20.5, 17.0, 9.0),
    Pattern(OVAL, 22.0, 14.6, 9.0),
    Pattern(OVAL, 24.0, 17.6, 9.6),
    Pattern(3, 18.0, 15.4, 8.0),
    Pattern(3, 20.5, 17.4, 9.3),
    Pattern(3, 22.0, 15.0, 8.4),
    Pattern(3, 23.8, 18.0, 8.9),
    Pattern(4, 16.0, 13.7, 7.9),
    Pattern(4, 17.6, 15.4, 9.2),
    Pattern(4, 19.0, 13.6, 8.5),
    Pattern(4, 19.6, 17.0, 8.1),
    Pattern(4, 20.4, 15.4, 9.5),
    Pattern(4, 21.6, 17.8, 9.7),
    Pattern(4, 21.4, 14.2, 8.3),
    Pattern(4, 23.2, 16.0, 8.9),
    Pattern(5, 17.2, 14.4, 8.3),
    Pattern(5, 19.4, 16.0, 8.7),
    Pattern(5, 21.2, 15.4, 9.1),
    Pattern(5, 22.2, 17.0, 8.0),
    Pattern(5, 23.8, 18.6, 9.7),
    Pattern(6, 18.6, 14.8, 9.4),
    Pattern(6, 21.0, 18.0, 8.5),
    Pattern(6, 23.4, 17.0, 9.5),
)
