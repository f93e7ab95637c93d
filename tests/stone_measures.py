"""Ways to measure a set of generated stones."""

from itertools import combinations

import numpy as np

from kluster3d.model.geometry import MM, axes_of
from kluster3d.model.stance import Attitude
from kluster3d.stones.generators import generated_stone
from kluster3d.stones.stances import orientation_of


def shapes_of(seed, generator):
    return [generated_stone(seed, index, generator).shape for index in range(24)]


def reaches_mm(shape):
    """Gives a stone's reach in each of 72 directions, seen from above."""
    turn = np.radians(np.arange(0, 360, 5))
    return (shape.vertices[:, :2] @ [np.cos(turn), np.sin(turn)]).max(axis=0) / MM


def outline_differences_mm(shapes):
    """Gives the most by which each two outlines differ, when they are turned and flipped to fit best."""

    def difference_mm(one, other):
        turned = [np.roll(face, step) for face in (other, other[::-1]) for step in range(len(other))]
        return np.abs(one - turned).max(axis=1).min()

    return [difference_mm(*pair) for pair in combinations(map(reaches_mm, shapes), 2)]


def leans_deg(shape):
    """Gives the lean at which a stone falls from each face, from its edge and from its end."""
    leans = []
    for attitude in (Attitude("flat", "south"), Attitude("flat"), Attitude("edge"), Attitude("end")):
        down = -axes_of(orientation_of(shape, attitude))[:, 2]
        leans.append(max((f.steadiness for f in shape.facets if f.normal @ down > 0.9999), default=0))
    return np.degrees(leans)
