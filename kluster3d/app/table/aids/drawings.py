"""From the tactics' numbers to things that the view can draw."""

from collections.abc import Iterable
from dataclasses import replace
from math import hypot

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.formats.scene import Drag
from kluster3d.model.geometry import MM, Floats
from kluster3d.tactics.findings import FAULT_ABOVE, DangerGrids, StoneLoad
from kluster3d.view.diagrams import Chart, Strokes

FORCE = theme.INK
TORQUE = theme.PLAYER_COLOURS["violet"]
LEAST_WEIGHTS = 0.02  # a lesser load gets no arrow
_SHORTEST = 12 * MM
_A_WEIGHT = 70 * MM
_LONGEST = 50 * MM


def chart_of(danger: DangerGrids) -> Chart:
    fault = np.clip(0.5 + (danger.fault_score - FAULT_ABOVE) / 8, 0, 1)
    levels = np.dstack([0.5 + danger.movement_margin / 2, fault, danger.inside])
    return Chart(danger.origin, danger.pitch, levels)


def line_strokes(lines: tuple[Floats, Floats]) -> Strokes:
    segments, sides = lines
    return Strokes(segments, np.where(sides[:, None] > 0, theme.NORTH, theme.SOUTH))


def filing_strokes(filings: tuple[Floats, Floats]) -> Strokes:
    segments, strengths = filings
    opacity = np.clip(0.3 + 0.33 * np.log10(strengths / 1e-4 + 1e-9), 0, 1)  # faint at 0.1 mT, solid at 10
    return Strokes(
        segments + np.array((0, 0, 0.2 * MM)), np.column_stack([np.full((len(segments), 3), 0.96), opacity])
    )


def reach_strokes(reaches: tuple[Floats, Floats]) -> Strokes:
    return replace(line_strokes(reaches), width=2.6)


def in_weights(load: StoneLoad) -> tuple[float, float]:
    """The force, and the torque as a force at the stone's rim."""
    return hypot(*load.force) / load.weight, hypot(*load.torque) / load.radius / load.weight


def arrow_strokes(loads: Iterable[StoneLoad]) -> Strokes:
    """A torque's arrow lies along its axis, and has two heads."""
    segments = [np.zeros((0, 2, 3))]
    tints = [np.zeros((0, 4))]
    for load in loads:
        start = np.add(load.position, (0, 0, 7 * MM))
        arrows = zip((load.force, load.torque), in_weights(load), (FORCE, TORQUE), (1, 2), strict=True)
        for vector, weights, tint, heads in arrows:
            if weights >= LEAST_WEIGHTS:
                length = min(_LONGEST, _SHORTEST + weights * _A_WEIGHT)
                segments.append(_arrow(start, np.array(vector) / hypot(*vector), length, heads))
                tints.append(np.tile(tint, (len(segments[-1]), 1)))
    return Strokes(np.vstack(segments), np.vstack(tints), width=4.5)


def drag_strokes(drags: Iterable[Drag]) -> Strokes:
    arrows = [np.zeros((0, 2, 3))]
    for drag in drags:
        start, end = (np.append(drag.path_mm[index], 4) * MM for index in (0, -1))
        length = max(float(np.linalg.norm(end - start)), MM)
        arrows.append(_arrow(start, (end - start) / length, length, 1))
    segments = np.vstack(arrows)
    return Strokes(segments, np.tile(theme.SAFE, (len(segments), 1)), width=4.5)


def _arrow(start: Floats, way: Floats, length: float, heads: int) -> Floats:
    across = np.cross(way, (0.01, 0.02, 1))
    across /= np.linalg.norm(across)
    strokes = [(start, start + way * length)]
    for head in range(heads):
        tip = start + way * (length - head * 4 * MM)
        strokes += [(tip, tip - way * 5 * MM + side * across * 3.2 * MM) for side in (1, -1)]
    return np.array(strokes)
