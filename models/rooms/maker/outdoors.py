"""Builds what the windows show. It only glows, so its light and shade are painted on."""

import numpy as np

from kluster3d.look.solids import unit
from models.rooms.maker.shapes import ball, lathe, leaves, points, spread
from models.rooms.maker.stage import WALL, Paint, Stage, linear

_STREET_LIGHTS = ("ffd9a0", "ffd9a0", "ffc070", "fff3e0", "ffb060", "ff6a48", "cfe6ff")


def sky(stage: Stage, horizon: str, zenith: str, glows: tuple[float, float], clouds: float) -> None:
    dome = ball(1, 48)
    x, y, z = np.moveaxis(dome, -1, 0)
    high = np.clip(z / 0.7, 0, 1)[..., None]
    light = linear(horizon) * glows[0] * (1 - high) + linear(zenith) * glows[1] * high
    cloud = np.clip(np.sin(11 * x + 2 * np.sin(9 * y)) + np.sin(13 * y + 2 * np.sin(17 * x + z)), 0, 1)
    light = light + clouds * cloud[..., None] * (1.15 * light.max(axis=2, keepdims=True) - light)
    stage.add(dome * 40, Paint("ffffff", "light", 1, 0), tint=light)


def garden(stage: Stage) -> None:
    _ground(stage, 3, 5.5, Paint("d8cfc0", "light", 0.9, 0.3))
    _ground(stage, 5.5, 40, Paint("b0b98a", "light", 0.95, 0.3))
    for bearing in np.arange(0, 360, 8.0):
        with stage.facing(bearing + stage.between(-3, 3), stage.between(6, 10)):
            _foliage(stage, stage.between(0.1, 0.6), stage.between(0.5, 0.95), 0.16)
    for bearing in np.arange(3, 360, 19.0):
        with stage.facing(bearing + stage.between(-5, 5), stage.between(11, 16)):
            stage.rod([(0, 0, 0), (0.1, 0, 1.4), (-0.1, 0, 3)], 0.11, Paint("6b6050", "light", 0.7))
            _foliage(stage, stage.between(2, 3.4), stage.between(1.4, 2.2), 0.34)
    for bearing in np.arange(0, 360, 7.0):
        with stage.facing(bearing, stage.between(19, 26)):
            _foliage(stage, stage.between(0.6, 2.6), stage.between(2.2, 3.4), 1.0)


def street_at_dusk(stage: Stage) -> None:
    """Add a street. Its road is wet, and draws each light out towards the viewer."""
    road = lathe([(radius, -0.05) for radius in np.geomspace(WALL, 30, 30)], 1200)
    reach = np.hypot(road[..., 0], road[..., 1])
    bearings = np.degrees(np.arctan2(road[..., 0], road[..., 1]))
    sheen = np.broadcast_to(linear("4a5f85") * 0.4, road.shape)
    for bearing in np.arange(0, 360, 2.4) + stage.random.uniform(-1.2, 1.2, 150):
        colour = stage.pick(_STREET_LIGHTS)
        glow = stage.between(1.5, 4.5) ** 2
        with stage.facing(bearing, stage.between(8, 13)):
            stage.add(ball(0.028, 4), Paint(colour, "light", glow), (0, 0, stage.between(0.3, 1.7) ** 2))
        streak = np.exp(-((((bearings - bearing + 180) % 360 - 180) / 0.45) ** 2) - 9 / reach)
        sheen = sheen + streak[..., None] * linear(colour) * glow * 0.06
    stage.add(road, Paint("ffffff", "light", 1, 0.35), tint=sheen)
    for bearing in np.arange(0, 360, 13.0):
        with stage.facing(bearing, stage.between(15, 19)), stage.at(turn=stage.between(-20, 20)):
            _house(stage, stage.between(3.5, 8))
        with stage.facing(bearing * 2.3, stage.between(11, 14)):
            bark = Paint("222b3a", "light", 0.6)
            stage.rod([(0, 0, 0), (0.05, 0, 1.5), (-0.1, 0, 3)], 0.06, bark)
            twigs = stage.random.normal(0, 0.5, (300, 3))
            stage.add(leaves(twigs, twigs, np.full(300, 0.3), 1.6), bark, (0, 0, 3))


def _house(stage: Stage, height: float) -> None:
    """Add a house with a shop below, whose light spills up its front."""
    x, z = spread((-2.3, 2.3), (0, height), 0.15)
    shop = linear(stage.pick(_STREET_LIGHTS[:4]))
    open_late = stage.between(0.15, 1) ** 2
    dusk = linear(stage.pick(("47597f", "566a92", "38465f"))) * (0.35 + 0.08 * z[..., None])
    spill = 0.12 * np.exp(-abs(z - 1.6) - x * x / 3)
    in_window = (abs(abs(x) - 1) < 0.8) & (abs(z - 1.1) < 0.75)
    display = np.where(in_window, stage.random.lognormal(-1.2, 0.9, x.shape), 0)
    light = dusk + (spill + display)[..., None] * shop * open_late
    stage.add(points(x, 0, z), Paint("ffffff", "light", 1, 0.15), tint=light)
    for across, up in np.mgrid[-1.6:2:1.07, 2.6 : height - 1.2 : 1.9].reshape(2, -1).T:
        lit = stage.between(0, 1) < 0.3
        pane = Paint("ffc98a" if lit else "32446b", "light", stage.between(0.2, 0.7))
        stage.box((across, -0.05, up), (0.5, 0.02, 0.95), pane)


def _ground(stage: Stage, near: float, far: float, paint: Paint) -> None:
    stage.add(lathe([(radius, -0.05) for radius in np.geomspace(near, far, 24)], 200), paint)


def _foliage(stage: Stage, height: float, radius: float, leaf: float) -> None:
    random = stage.random
    count = 420
    boughs = unit(random.normal(size=(14, 3))) * 0.75
    bough = random.integers(14, size=count)
    twigs = random.normal(0, 0.17, (count, 3))
    sunlit = np.exp(0.6 * boughs[bough, 2] + 2.5 * twigs[:, 2] + random.normal(0, 0.55, count))
    tint = points(sunlit**1.15, sunlit, sunlit**0.9)
    tint[random.random(count) < 0.02] = (9, 6.5, 13)  # leaves that catch the sun
    blades = leaves((boughs[bough] + twigs) * radius, twigs, random.uniform(0.7, 1.3, count) * leaf, 1.4)
    paint = Paint(stage.pick(("87966a", "728463", "9ba478", "5f705c")), "light", stage.between(0.8, 1.5))
    stage.add(blades[:, [0, 2, 5]], paint, (0, 0, height), tint[:, None, None])
