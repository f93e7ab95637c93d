"""A length of braid along a path, and its tube."""

from dataclasses import dataclass

import numpy as np

from kluster3d.look.cord.braid import TILE, braid_height
from kluster3d.look.solids import Solid, grid_faces, smooth_normals, unit
from kluster3d.model.geometry import Floats

CLEARANCE = 2e-5  # m above the table, so that the two never fight for a pixel


@dataclass(frozen=True, eq=False)
class Strand:
    """Sampled closely along its length. Every place on it is named by its distance from the start."""

    distances: Floats
    frames: Floats  # at each: the centre, the heading, and two spokes of the cross-section
    radius: float

    @staticmethod
    def along(path: Floats, radius: float, seed: int) -> "Strand":
        """Its twist wanders, it is thicker in places, and here and there it has been trodden flat."""
        distances = distances_along(path)
        random = np.random.default_rng(seed)
        heading = unit(np.asarray(np.gradient(path, axis=0)))
        side = unit(np.cross((1e-3, 0, 1), heading))
        up = np.cross(heading, side)
        roll = np.arctan2((side[:-1] * up[1:]).sum(axis=1), (side[:-1] * side[1:]).sum(axis=1))
        twist, girth, flat = (wander(random, distances / radius, reach) for reach in (24, 5, 9))
        angle = (np.append(0, np.cumsum(roll)) + 0.55 * twist + distances / radius / 50)[:, None]
        squash = 0.13 * np.clip(flat - 0.4, 0, 1)[:, None]
        side, up = (axis * (1 + 0.028 * girth[:, None] + s * squash) for axis, s in ((side, 0.7), (up, -1)))
        spokes = side * np.cos(angle) + up * np.sin(angle), up * np.cos(angle) - side * np.sin(angle)
        return Strand(distances, np.stack([path, heading, *spokes], axis=1), radius)

    @property
    def length(self) -> float:
        return float(self.distances[-1])

    def at(self, distances: Floats) -> Floats:
        """Centres, headings and both spokes."""
        columns = [np.interp(distances, self.distances, c) for c in self.frames.reshape(-1, 12).T]
        return np.reshape(columns, (4, 3, -1)).transpose(0, 2, 1)

    def tube(self, rings: Floats, sides: int, braided: bool) -> tuple[Solid, Floats]:
        """With a ring at each of those distances and a lid on each end; and each vertex's distance."""
        rings, girth = np.pad(rings, 1, "edge"), np.pad(np.ones(len(rings)), 1)[:, None]
        u, v = np.meshgrid(np.arange(sides + 1) / sides, rings / (TILE * self.radius))
        centres, heading, *spokes = self.at(rings)[:, :, None]
        centres[[0, -1]] += heading[[0, -1]] * np.reshape((-0.2, 0.2), (2, 1, 1)) * self.radius
        outward = round_about(u, spokes)
        reach = self.radius * girth * (1 + braid_height(u, v) if braided else 1)
        normals = unit(outward)
        vertices = (centres + outward * reach[..., None]).reshape(-1, 3)
        vertices[:, 2] = np.maximum(vertices[:, 2], CLEARANCE)
        faces = grid_faces(*u.shape)
        if braided:  # or a path tracer blackens the strands that stand out beyond the plain tube's outline
            bumps = smooth_normals(vertices, faces).reshape(normals.shape)
            bumps[:, 0] = bumps[:, -1] = unit(bumps[:, 0] + bumps[:, -1])
            normals = unit(normals + 1.5 * bumps)
        normals[[0, -1]] = heading[[0, -1]] * np.reshape((-1, 1), (2, 1, 1))
        uvs = np.column_stack([u.ravel(), v.ravel()])
        return Solid(vertices, normals.reshape(-1, 3), faces, uvs), rings.repeat(sides + 1)


def distances_along(path: Floats) -> Floats:
    return np.append(0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1)))


def wander(random: np.random.Generator, places: Floats, reach: float) -> Floats:
    """A smooth random value at each of those rising places: mostly within ±1, and new about every `reach`."""
    waves = random.uniform((0.3, 0), (3, 2 * np.pi), (8, 2))
    return np.asarray(np.sin(places[:, None] / reach * waves[:, 0] + waves[:, 1]).sum(axis=1) / 2)


def smoothed(points: Floats, times: int) -> Floats:
    """An open curve through the same points, with the gaps halved that many times (the four-point scheme)."""
    for _ in range(times):
        ends = np.pad(points, ((1, 1), (0, 0)), "reflect", reflect_type="odd")
        middles = (9 * (ends[1:-2] + ends[2:-1]) - ends[:-3] - ends[3:]) / 16
        points = np.insert(points, np.arange(1, len(points)), middles, axis=0)
    return points


def round_about(u: Floats, spokes: list[Floats]) -> Floats:
    angle = 2 * np.pi * u[..., None]
    return np.asarray(spokes[0] * np.cos(angle) + spokes[1] * np.sin(angle))
