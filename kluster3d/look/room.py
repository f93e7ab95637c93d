"""A room as it is turned about the table: what a ray sees there, and the backdrop behind the table."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.look.panorama import panorama
from kluster3d.look.solids import Solid, grid_faces
from kluster3d.look.table import FLOOR
from kluster3d.model.display import RoomName
from kluster3d.model.geometry import Floats

LinearColour = NDArray[Any]  # linear colour

LEAST_BLUR = 0.007  # rad, as a radius. Any sharper, and a room shows that it is a model
_DOME_RADIUS = 3.0
_WIDEST_PANORAMA = 2048


@dataclass(frozen=True)
class Room:
    name: RoomName = "living-room"
    yaw_deg: float = 0.0  # a camera of the same yaw looks at its best side

    def radiance(self, rays: Floats, width: int) -> Floats:
        """From a panorama of that width, which should be about as fine as the rays are spread."""
        image = _reduced(self.name, width)
        columns = (self._turns(np.arctan2(rays[..., 0], rays[..., 1])) % 1 * width).astype(int) % width
        rows = (np.arccos(rays[..., 2].clip(-1, 1)) / (2 * np.pi) * width).astype(int)
        return np.asarray(image[np.minimum(rows, width // 2 - 1), columns])

    def dome(self, reach: float = 0.0) -> Solid:
        """A floor under a vault, facing inwards, with room for a camera that far from the middle."""
        skirting = np.arcsin(FLOOR / _DOME_RADIUS)
        low = -np.arctan2(-FLOOR, np.linspace(0, np.cos(skirting), 18)[:-1] * _DOME_RADIUS)
        elevation, bearing = np.meshgrid(
            np.r_[low, skirting + (np.pi / 2 - skirting) * np.linspace(0, 1, 18) ** 1.5],
            np.linspace(-np.pi, np.pi, 65),
            indexing="ij",
        )
        level = np.cos(elevation)
        rays = np.dstack([np.sin(bearing) * level, np.cos(bearing) * level, np.sin(elevation)]).reshape(-1, 3)
        points = rays * np.minimum(_DOME_RADIUS, FLOOR / np.minimum(rays[:, 2:], -1e-9))
        floor = np.array((0, 0, FLOOR))
        scale = max(1.0, 1.4 * reach / _DOME_RADIUS)
        uvs = np.dstack([self._turns(bearing), np.clip(0.5 - elevation / np.pi, 0.01, 0.99)]).reshape(-1, 2)
        return Solid(floor + (points - floor) * scale, -rays, grid_faces(*bearing.shape), uvs)

    def _turns(self, bearings: Floats) -> Floats:
        return np.asarray(0.5 + bearings / (2 * np.pi) + self.yaw_deg / 360)


@lru_cache(maxsize=2)
def dome_radiance(name: RoomName, table_half_size: float, blur: float) -> LinearColour:
    """The dome's texture: the room out of focus by a disc of radius `blur`, and the table's shadow."""
    image = panorama(name, blur < 2 * LEAST_BLUR)
    height, width = image.shape[:2]
    elevations = (0.5 - (np.arange(height) + 0.5) / height) * np.pi
    beyond = FLOOR / np.tan(np.minimum(elevations, -1e-3)) - 1.15 * table_half_size
    shade = 1 - 0.62 / (1 + np.exp(np.minimum(beyond / 0.2, 30)))
    return np.asarray(_disc_blurred(image, blur * width / (2 * np.pi)) * shade[:, None, None], np.float32)


def _disc_blurred(image: LinearColour, radius: float) -> LinearColour:
    reach = int(radius + 1)
    offsets = np.arange(-reach, reach + 1)
    disc = np.clip(radius + 0.5 - np.hypot(offsets[:, None], offsets), 0, 1).astype(np.float32)
    padded = np.pad(np.pad(image, ((reach,), (0,), (0,)), "edge"), ((0,), (reach,), (0,)), "wrap")
    total = np.zeros_like(image)
    (height, width) = image.shape[:2]
    for (row, column), weight in np.ndenumerate(disc / disc.sum()):
        if weight:
            total += padded[row : row + height, column : column + width] * weight
    return total


@cache
def _reduced(name: RoomName, width: int) -> Floats:
    if width >= _WIDEST_PANORAMA // 2:
        return np.asarray(panorama(name, width == _WIDEST_PANORAMA))
    finer = _reduced(name, 2 * width)
    rows = finer[::2] + finer[1::2]
    return np.asarray((rows[:, ::2] + rows[:, 1::2]) / 4)
