import numpy as np
import pytest

from kluster3d.model.geometry import MM
from kluster3d.model.loop import Loop
from kluster3d.model.table import CORD_RADIUS

CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
SQUARE = Loop(CORNERS * 100 * MM)


def block_at(x_mm):
    """Gives the corners of a block 10 mm wide."""
    return (CORNERS * 5 + (x_mm, 0)) * MM


def test_a_stone_is_out_only_by_what_lies_beyond_the_cords_outer_edge():
    assert SQUARE.overhang(block_at(0)) == 0
    assert SQUARE.overhang(block_at(95 + 0.9 * CORD_RADIUS / MM)) == 0
    assert SQUARE.overhang(block_at(103)) == pytest.approx(8 * MM - CORD_RADIUS)


def test_a_stone_that_is_wholly_outside_has_a_gap_to_the_loop():
    assert [SQUARE.gap(block_at(x_mm)) for x_mm in (103, 112)] == pytest.approx([0, 7 * MM])


def test_a_point_outside_has_a_distance_and_no_clearance():
    points = np.array([(70, 0), (130, 0)]) * MM
    assert [SQUARE.distance(point) for point in points] == pytest.approx([30 * MM, 30 * MM])
    assert SQUARE.clearances(points) == pytest.approx([30 * MM, 0])


def test_the_nearest_crossing_is_found_forwards_or_back():
    assert SQUARE.crossing((80 * MM, 0), (-1, 0), 300 * MM) == pytest.approx(-20 * MM)
    assert SQUARE.crossing((0, 0), (1, 0), 50 * MM) is None
