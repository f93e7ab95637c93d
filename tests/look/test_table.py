from typing import get_args

import numpy as np
import pytest

from kluster3d.look.materials import base_colours
from kluster3d.look.table import FLOOR, table_parts
from kluster3d.model.furnishings import Surface

SURFACES = get_args(Surface)


def top_colours(surface, detail=0):
    return base_colours(table_parts(surface, 0.42, detail)[0].material)


@pytest.mark.parametrize("half_size", [0.42, 0.9])
@pytest.mark.parametrize("surface", SURFACES)
def test_a_level_top_that_never_repeats_comes_first_and_legs_reach_the_floor(surface, half_size):
    top, *rest = (part.solid for part in table_parts(surface, half_size, 0))
    assert not top.vertices[:, 2].any()
    assert abs(top.vertices).max() == pytest.approx(half_size)
    assert 0.9 < np.ptp(top.uvs) <= 1
    heights = np.concatenate([solid.vertices[:, 2] for solid in rest])
    assert (heights.min(), heights.max()) == pytest.approx((FLOOR, 0))


@pytest.mark.parametrize("surface", SURFACES)
def test_every_face_winds_the_way_that_its_normals_point(surface):
    for part in table_parts(surface, 0.42, 1):
        a, b, c = part.solid.vertices[part.solid.faces.T]
        facing = (np.cross(b - a, c - a) * part.solid.normals[part.solid.faces].sum(axis=1)).sum(axis=1)
        assert facing.min() > -1e-12, part.name


@pytest.mark.parametrize("surface", SURFACES)
def test_every_top_is_pale_enough_to_show_a_dark_stone(surface):
    assert top_colours(surface).mean(axis=(0, 1), dtype=float) @ (0.21, 0.72, 0.07) > 0.13


@pytest.mark.parametrize("surface", SURFACES)
def test_a_top_is_as_bright_with_its_relief_as_without(surface):
    plain, fine = (table_parts(surface, 0.42, detail)[0].material for detail in (0, 1))
    assert fine.relief_map[..., 2].mean() / 255 == pytest.approx(plain.colour[0], abs=0.02)


def test_oak_has_the_same_figure_close_up_as_in_play():
    far, near = (top_colours("oak", d)[..., 1].reshape(512, -1, 256, 8).mean(axis=(1, 3)) for d in (0, 2))
    assert np.corrcoef(far.ravel(), near.ravel())[0, 1] > 0.95
