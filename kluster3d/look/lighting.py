"""A room's light in the forms that a rasteriser can use. A level white table gets a light of 1."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kluster3d.look.room import Room
from kluster3d.look.solids import unit
from kluster3d.model.geometry import Floats

LAMPS = 3  # as in common.glsl
SKY_REACH = 1.15  # of the sky map, whose unit circle is the horizon
_AMBIENT_LEVEL = 1.0  # radiance above this counts as a lamp's
_GOLDEN_RATIO = 0.6180339887


@dataclass(frozen=True, eq=False)
class Lamps:
    """The few round lamps, brightest first, and the even light, that together come nearest to the room."""

    ways: Floats
    spreads: Floats  # angular radii
    lights: Floats  # on a white face turned towards each
    ambient: Floats  # 4×3: on a white face, from its normal followed by a 1


@lru_cache(maxsize=2)
def lamps_of(room: Room) -> Lamps:
    rays, radiance = _upper_half(room, 128)
    light = radiance * np.hypot(*rays.T[:2])[:, None] * np.pi / len(rays)  # by each ray's solid angle, over π
    brightness = radiance.mean(axis=1, keepdims=True)
    excess = light * np.maximum(0, 1 - _AMBIENT_LEVEL / (brightness + 1e-9)) + 1e-12
    weights = excess.mean(axis=1) * (rays[:, 2] + 0.15)
    ways, members = _clusters(rays, weights)
    shares = members * weights
    spreads = 2 * np.sqrt((shares * (1 - ways @ rays.T)).sum(axis=1) / (shares.sum(axis=1) + 1e-12))
    lights = members @ excess
    normals = unit(np.indices((5, 5, 5)).reshape(3, -1).T - 1.9)
    normals = np.vstack([normals, np.tile((0.0, 0, 1), (40, 1))])  # the table's light matters most
    rest = np.maximum(normals @ rays.T, 0) @ light - np.maximum(normals @ ways.T, 0) @ lights
    ambient = np.linalg.lstsq(np.column_stack([normals, np.ones(len(normals))]), rest)[0]
    order = np.argsort(-lights.mean(axis=1) * ways[:, 2])
    return Lamps(ways[order], spreads.clip(0.08, 0.7)[order], lights[order], ambient)


@lru_cache(maxsize=2)
def shadow_rays(room: Room, count: int) -> tuple[Floats, Floats]:
    """Directions, denser where more light comes from, and the share of each colour that each brings."""
    rays, radiance = _upper_half(room, 256)
    power = (radiance.mean(axis=1) * rays[:, 2] * np.hypot(*rays.T[:2])).reshape(-1, 256)
    steps = np.arange(count) + 0.5
    rows = np.searchsorted(power.sum(axis=1).cumsum() / power.sum(), steps / count)
    along = power.cumsum(axis=1) / power.sum(axis=1, keepdims=True)
    chosen = rows * 256 + (along[rows] < (steps * _GOLDEN_RATIO % 1)[:, None]).sum(axis=1)
    colours = radiance[chosen] / radiance[chosen].mean(axis=1, keepdims=True)
    return rays[chosen], colours / colours.sum(axis=0)


def sky_maps(room: Room, side: int) -> list[Floats]:
    """Mipmaps, each blurred more than a driver would. Stereographic, so that a shader meets no seam."""
    across = ((np.arange(2 * side, dtype=np.float32) + 0.5) / side - 1) * SKY_REACH
    x, y = np.meshgrid(across, across)
    squared = x * x + y * y
    maps = [room.radiance(np.dstack([2 * x, 2 * y, 1 - squared]) / (1 + squared)[..., None], 4 * side)]
    while len(maps[-1]) > 1:
        maps.append(_halved(_halved(maps[-1]).swapaxes(0, 1)).swapaxes(0, 1))
    return maps[1:]


def _halved(image: Floats) -> Floats:
    rows = np.concatenate([image[:1], image, image[-1:]])
    return np.asarray((rows[:-3:2] + rows[3::2] + 3 * (rows[1:-2:2] + rows[2:-1:2])) / 8)


def _upper_half(room: Room, width: int) -> tuple[Floats, Floats]:
    """A ray through each texel of the panorama, and what it sees."""
    turns, down = np.meshgrid(
        *((np.arange(count) + 0.5) * 2 * np.pi / width for count in (width, width // 4))
    )
    bearing = turns - np.radians(room.yaw_deg)
    rays = np.dstack([np.sin(bearing) * np.sin(down), np.cos(bearing) * np.sin(down), np.cos(down)])
    return rays.reshape(-1, 3), room.radiance(rays, width).reshape(-1, 3)


def _clusters(rays: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """By k-means, from the peaks. Returns their middles, and for each a 1 at the rays that belong to it."""
    tried = rays[::5]
    left = weights.copy()
    ways = np.zeros((LAMPS, 3))
    near = (tried @ rays.T > 0.93).astype(np.float32)
    for lamp in range(LAMPS):
        ways[lamp] = tried[(near @ left.astype(np.float32)).argmax()]
        left *= rays @ ways[lamp] < 0.82
    for _ in range(4):
        nearness = ways @ rays.T
        members = (nearness == nearness.max(axis=0)) * (nearness > 0.75)
        ways = unit(members * weights @ rays + 1e-9 * ways)
    return ways, members.astype(float)
