"""Builds a photographer's lamps, stands and cases."""

from dataclasses import dataclass

import numpy as np

from kluster3d.model.geometry import Vec2, Vec3
from models.rooms.maker.furniture import IRON, STEEL
from models.rooms.maker.shapes import ball, lathe, points, rounded_box, smoothed, spread
from models.rooms.maker.stage import TABLE_HEIGHT, Paint, Stage

_BLACK_CLOTH = Paint("222224")


@dataclass(frozen=True)
class Softbox:
    bearing: float
    elevation: float
    distance: float
    size: Vec2
    radiance: float


def softbox(stage: Stage, box: Softbox) -> None:
    u, v = spread((-1, 1), (-1, 1), 0.08)
    x = u * box.size[0] / 2 * (1 - 0.04 * v**4)
    z = v * box.size[1] / 2 * (1 - 0.04 * u**4)
    hot = (1.3 + 0.2 * v) / (1 + 0.55 * (u * u + v * v))
    back = np.minimum(1 - abs(u), 1 - abs(v)) ** 0.8
    with stage.aimed(box.bearing, box.elevation, box.distance):
        stage.add(points(x, 0, z), Paint("ffffff", "light", box.radiance, 0.02), tint=hot[..., None])
        stage.add(points(x * 1.05, 0.005 + 0.33 * back, z * 1.05), _BLACK_CLOTH)
        stage.panel_lamp((0, -0.01, 0), box.size, "ffffff", box.radiance)
    _stand(stage, box.bearing, box.elevation, box.distance + 0.33)


def _stand(stage: Stage, bearing: float, elevation: float, distance: float) -> None:
    """Add a lamp's stand. For a lamp over the table it stands back, and holds the lamp on a boom."""
    reach = distance * np.cos(np.radians(elevation))
    rise = distance * np.sin(np.radians(elevation))
    foot = max(reach, 2.4)
    height = TABLE_HEIGHT + rise
    with stage.facing(bearing, foot):
        _tripod(stage, height)
        stage.rod([(0, reach - foot - 0.05, height), (0, 0.25, height)], 0.012, STEEL)
        stage.rod(smoothed([(0, 0, height), (0.1, 0.05, 1), (0.04, 0.1, 0), (0.5, 0.3, 0.01)]), 0.005, IRON)


def _tripod(stage: Stage, height: float) -> None:
    stage.rod([(0, 0, 0.2), (0, 0, height)], 0.014, STEEL)
    for z in np.arange(0.42, height, 0.4):
        stage.box((0.008, 0, z), (0.06, 0.04, 0.05), IRON, 0.012)
    for angle in np.arange(3) * 2.094 + stage.between(0, 2):
        stage.rod([(0, 0, 0.44), (0.38 * np.cos(angle), 0.38 * np.sin(angle), 0)], 0.011, IRON)


def case(stage: Stage, at: Vec3, size: Vec3, paint: Paint) -> None:
    with stage.at(*at, stage.between(-12, 12)):
        stage.box((0, 0, 0), size, paint, 0.015)
        for z in (0, size[2] * 0.68, size[2] - 0.014):
            stage.box((0, 0, z), (size[0] + 0.006, size[1] + 0.006, 0.016), STEEL)


def work_lamp(stage: Stage, at: Vec3, srgb: str) -> None:
    """Add a small lamp on a stand, turned aside."""
    with stage.at(at[0], at[1], turn=stage.between(-25, 25)):
        _tripod(stage, at[2] - 0.06)
        stage.add(rounded_box((0.13, 0.16, 0.13), 0.03), IRON, (0, 0, at[2] - 0.065))
        stage.add(ball(0.016, 5), Paint(srgb, "light", 20), (0, -0.085, at[2]))


def flag(stage: Stage, bearing: float, elevation: float) -> None:
    """Add a black flag, so that a polished thing keeps its outline."""
    with stage.aimed(bearing, elevation, 2.4), stage.at(turn=20, roll=stage.between(-8, 8)):
        stage.box((0, 0, -0.35), (0.55, 0.012, 0.75), _BLACK_CLOTH)
    _stand(stage, bearing, elevation, 2.44)


def reflector(stage: Stage, at: Vec3, srgb: str) -> None:
    """Add a round reflector that leans back."""
    hoop = lathe([(radius, 0) for radius in np.linspace(0, 0.42, 12)], 40)
    hoop[..., 2] = 0.3 * hoop[..., 0] * hoop[..., 1] + 0.002 * stage.random.normal(size=hoop.shape[:2])
    with stage.at(*at, tilt=74), stage.at(y=0.42):
        stage.add(hoop, Paint(srgb, "satin", 0.2))
        stage.rod(hoop[-1], 0.012, _BLACK_CLOTH)


def cable(stage: Stage, paint: Paint) -> None:
    """Add a cable that wanders across the floor, from near the table towards +y."""
    heading = np.pi / 2 + np.cumsum(stage.random.normal(0, 0.45, 13))
    x, y = np.cumsum(0.26 * np.array([np.cos(heading), 0.3 + np.sin(heading)]), axis=1)
    stage.rod(smoothed(points(x, y, 0.008)), 0.007, paint)


def tape_mark(stage: Stage, srgb: str) -> None:
    with stage.at(turn=stage.between(0, 360)):
        stage.box((0, 0, 0), (0.2, 0.035, 0.003), Paint(srgb))
        stage.box((0.01, 0.09, 0), (0.035, 0.17, 0.003), Paint(srgb))
