"""Arrows that point things out."""

import numpy as np
from PIL import Image

from kluster3d.formats.shot import Arrow
from kluster3d.look.cord.strand import distances_along, smoothed
from kluster3d.look.optics import Optics
from kluster3d.model.geometry import MM
from kluster3d.studio.words.painting import best_ink, drawn

_WIDTH = 0.013
_HEAD = 3.0  # of the picture's shorter side; in widths


def arrow_layer(arrows: list[Arrow], optics: Optics, colour: str) -> Image.Image:
    width = _WIDTH * min(optics.size)
    shapes = []
    for arrow in arrows:
        line = optics.pixels(smoothed(np.array(arrow.path_mm) * MM, 4)).clip(-1e5, 1e5)
        run = distances_along(line)
        shaft = np.column_stack(
            [np.interp(np.linspace(0, run[-1] - _HEAD * width, 40), run, axis) for axis in line.T]
        )
        aside = (line[-1] - shaft[-1])[::-1] * (0.55, -0.55)
        head = np.array([line[-1], shaft[-1] + aside, shaft[-1] - aside])
        shaft_points, head_points = (" ".join(map(str, points.round(2).ravel())) for points in (shaft, head))
        for paint, rim in ((best_ink(colour), 0.5 * width), (colour, 0)):
            pen = f'stroke="{paint}" stroke-linecap="round" stroke-linejoin="round"'
            shapes.append(
                f'<polyline points="{shaft_points}" fill="none" {pen} stroke-width="{width + rim}"/>'
            )
            shapes.append(
                f'<polygon points="{head_points}" fill="{paint}" {pen} stroke-width="{0.2 * width + rim}"/>'
            )
    return drawn("".join(shapes), optics.size)
