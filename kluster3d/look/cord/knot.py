"""The overhand bend that joins the cord's ends, lying beside the line that the simulation knows.

The two paths come from tying both ends in one overhand knot, and drawing it tight until they lie 3.6 mm
apart. Each runs from the loop to its tip: x is along the loop, y is outward from it, and z is up.
"""

import numpy as np

from kluster3d.model.geometry import MM, Floats

_FIRST_MM = (
    (-16, 0, 2), (-13.3, 0, 2), (-10.6, 0, 2.1), (-8, 0.3, 2.4), (-5.3, 0.7, 2.8),
    (-2.8, 1.2, 3.3), (-0.3, 1.9, 4), (1.3, 3.2, 5.7), (1.2, 4.5, 8), (0.7, 6, 10.2),
    (-0.8, 6.9, 12.1), (-3.3, 7.2, 12.5), (-5.6, 7, 11.2), (-6.3, 6.6, 8.7), (-5.5, 6.4, 6.1),
    (-4.2, 6.3, 3.7), (-2, 6.3, 2.3), (0.7, 6.4, 2), (3.3, 6.8, 1.9), (5.9, 7.2, 2.6),
    (7.5, 6.6, 4.5), (7.5, 4.9, 6.5), (5.9, 3, 7.5), (3.8, 1.4, 8.1), (1.3, 0.6, 8.3),
    (-1.1, 1.4, 7.7), (-2.1, 3.5, 6.6), (-1.3, 6, 5.8), (-0.5, 8.5, 5.4), (0, 11.1, 5.3),
    (0.2, 13.7, 4.8), (0.7, 16.2, 4.5), (1.5, 18.4, 4), (2.6, 20.6, 3.3), (4.1, 22.6, 2.7),
    (5.9, 24.5, 2.1),
)  # fmt: skip
_SECOND_MM = (
    (16, 0, 2), (13.5, 0, 2), (11, 0.1, 2), (8.8, 1.2, 2.6), (6.8, 2.6, 3.3),
    (4.9, 4, 4.2), (3.9, 5.9, 5.4), (2.7, 7.6, 6.9), (1.5, 9, 8.5), (-0.2, 9.9, 10.2),
    (-2.3, 10.5, 11.2), (-4.7, 10.6, 10.7), (-6.3, 10.3, 8.8), (-6.2, 10, 6.4), (-4.7, 9.9, 4.4),
    (-2.7, 9.9, 2.8), (-0.4, 9.9, 1.9), (2, 10.1, 2.6), (3.9, 10, 4.2), (5.6, 9.5, 5.9),
    (6.1, 8.1, 7.9), (5.3, 6.3, 9.3), (4.1, 4.4, 10.5), (2.3, 2.9, 11.3), (-0.1, 2.6, 11.2),
    (-2.1, 3.8, 10.4), (-2.7, 5.9, 9.3), (-2.9, 8.3, 8.4), (-2.9, 10.7, 7.6), (-3, 13.1, 6.9),
    (-2.9, 15.4, 6.2), (-3, 17.6, 5.3), (-3.2, 19.8, 4.4), (-3.6, 21.9, 3.6), (-4.1, 24.2, 2.8),
    (-4.7, 26.5, 2.1),
)  # fmt: skip

KNOT_HALF_WIDTH = 16 * MM  # where the paths leave the loop
ARRIVING = np.array(_FIRST_MM) * MM
LEAVING = np.array(_SECOND_MM) * MM  # at its -x and its +x side


def knot_filling() -> tuple[Floats, Floats]:
    """The centres and radii of a few spheres: two for the body, and two for each tail."""
    body = np.array([(-2.4, 8.0, 6.6), (3.4, 6.0, 6.0)]) * MM
    tails = [path[[-3, -1]] for path in (ARRIVING, LEAVING)]
    return np.vstack([body, *tails]), np.array([6.0, 5.4, *[2.1] * 4]) * MM
