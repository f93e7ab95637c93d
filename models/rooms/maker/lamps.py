"""Builds the lamps that are part of the furnishing."""

import numpy as np

from kluster3d.model.geometry import Floats, Vec3
from models.rooms.maker.furniture import BRASS, IRON
from models.rooms.maker.shapes import ball, drum, lathe, smoothed
from models.rooms.maker.stage import CEILING, Paint, Stage

TUNGSTEN = "ffd3a0"


def shaded_lamp(stage: Stage, at: Vec3, height: float, radius: float, body: Paint, intensity: float) -> None:
    """Add a lamp with a shade. A tall one stands on a pole, and a short one on a vase."""
    rim = height - radius * 1.3
    vase = [(0.045, 0), (0.1, rim * 0.3), (0.07, rim * 0.7), (0.012, rim * 0.85), (0.01, rim)]
    pole = [(0.14, 0), (0.13, 0.02), (0.01, 0.03), (0.01, rim)]
    rise = np.linspace(0, 1, 10)
    shade = lathe(np.column_stack([radius * (1 - 0.28 * rise), rim + rise * (height - rim)]), 48)
    hot = 0.35 + 0.65 * np.exp(-(((rise - 0.4) / 0.33) ** 2))
    pleats = 1 + 0.06 * (np.arange(49) % 2)[:, None]
    with stage.at(*at):
        stage.add(lathe(pole if height > 0.8 else smoothed(vase)), body)
        stage.add(
            shade, Paint("ffdfb4", "light", 1.25, 0.02), tint=hot[:, None, None] ** (0.8, 1, 1.3) * pleats
        )
        stage.point_lamp((0, 0, rim + radius * 0.5), TUNGSTEN, intensity)


def string_of_bulbs(stage: Stage, wire: Floats, radius: float, glow: float) -> None:
    stage.rod(wire, radius / 5, IRON)
    for at in wire[1:-1] + stage.random.normal(0, 0.016, (len(wire) - 2, 3)):
        bulb = Paint(
            stage.pick((TUNGSTEN, "ffc98c", "ffdcb0")), "light", glow * stage.between(0.45, 1.2) ** 2
        )
        stage.add(ball(radius, 4), bulb, at - (0, 0, radius * 1.5))


def candle(stage: Stage, at: Vec3, height: float) -> None:
    with stage.at(*at):
        wax = drum(0.026, height)
        stage.add(wax, Paint("f0dcb8", glow=0.3), tint=0.45 + 0.55 * wax[..., 2:] / height)
        stage.add(ball(0.007, 4) * (1, 1, 2.2), Paint("ffc27a", "light", 22), (0, 0, height + 0.02))


def globe_pendant(stage: Stage, at: Vec3, radius: float, srgb: str, glow: float) -> None:
    globe = ball(radius)
    stage.add(globe, Paint(srgb, "light", glow, 0), at, 0.8 - 0.35 * globe[..., 2:] / radius)
    stage.add(drum(radius * 0.3, 0.05), BRASS, np.add(at, (0, 0, radius * 0.95)))
    stage.rod([at, (*at[:2], CEILING)], 0.004, IRON)


def paper_lantern(stage: Stage, at: Vec3, radius: float) -> None:
    globe = ball(radius, 30)
    is_rib = np.arange(31) % 3 == 0
    ribs = (0.9 - np.where(is_rib, 0.12, 0)[:, None, None]) * (1 - 0.45 * globe[..., 2:] / radius)
    stage.add(globe * (1, 1, 0.7), Paint("ffeed8", "light", 1.4, 0.04), at, ribs)
    stage.point_lamp(at, "ffeed8", 0.12)


def dome_pendant(stage: Stage, at: Vec3, intensity: float) -> None:
    stage.add(lathe(smoothed([(0.16, 0), (0.14, 0.11), (0.03, 0.14), (0.02, 0.2)])), BRASS, at)
    stage.rod([(*at[:2], at[2] + 0.2), (*at[:2], CEILING)], 0.004, IRON)
    stage.add(ball(0.032, 5), Paint(TUNGSTEN, "light", 30), np.add(at, (0, 0, -0.01)))
    stage.spot_lamp((at[0], at[1], at[2] - 0.04), TUNGSTEN, intensity)


def spotlight(stage: Stage, bearing: float, elevation: float, srgb: str) -> None:
    """Add a tiny, fierce lamp on a stalk from the ceiling. It is what sparkles in the stones."""
    distance = 1.7 / np.sin(np.radians(elevation))
    with stage.aimed(bearing, elevation, distance):
        stage.add(ball(0.006 * distance, 5), Paint(srgb, "light", 700, 0))
        with stage.at(tilt=-90):
            stage.add(drum(0.04, 0.11), IRON, (0, 0, 0.005))
        with stage.at(y=0.08, tilt=-elevation):
            stage.rod([(0, 0, 0), (0, 0, 0.3)], 0.007, IRON)
