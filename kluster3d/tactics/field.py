"""The field made visible: its lines, iron filings on the table, and the load on each stone."""

import numpy as np

from kluster3d.model.geometry import MM, Floats, Vec3, vec3
from kluster3d.physics.magnets import MU_0_OVER_4_PI
from kluster3d.physics.materials import GRAVITY
from kluster3d.physics.rest import strains
from kluster3d.physics.stone_array import StoneArray
from kluster3d.physics.vectors import ZERO, add, dot, get3, length, put3, scale, sub
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part
from kluster3d.stones.clouds import CLOUD_STARTS
from kluster3d.tactics.findings import StoneLoad
from kluster3d.tactics.still_table import StillTable

_STEP = 2.5 * MM
_MOST_STEPS = 44
_SEEDS = [(5.5 * MM * np.cos(turn), 4 * MM * np.sin(turn)) for turn in np.arange(6) * np.pi / 3]
_FILINGS = 5000


def stone_loads(situation: StillTable) -> dict[int, StoneLoad]:
    states = situation.states()
    loads = {}
    for index, (stone, record) in enumerate(zip(situation.layout.stones, states.records, strict=True)):
        limits = strains(states.records, states.hulls, index, situation.table.friction)
        position, force, torque = (vec3(record[key]) for key in ("position", "force", "torque"))
        loads[stone] = StoneLoad(position, force, torque, *limits, record["mass"] * GRAVITY, record["radius"])
    return loads


def field_at(situation: StillTable, points: Floats) -> Floats:
    """In tesla."""
    fields = np.empty_like(points)
    _fields(situation.states().records, points, fields)
    return fields


def field_lines(situation: StillTable) -> tuple[Floats, Floats]:
    """Segments that leave each pole face, and for each, 1 if that pole is north or else −1."""
    poses = situation.layout.stones.values()
    seeds = [
        (pose.carry(np.array([(*seed, side * 5.5 * MM)]))[0], side)
        for pose in poses
        for side in (1, -1)
        for seed in _SEEDS
    ]
    centres = np.reshape([pose.position for pose in poses], (-1, 3))
    # A face that is stuck to another stone's has no lines of its own.
    seeds = [seed for seed in seeds if (np.linalg.norm(centres - seed[0], axis=1) < 10 * MM).sum() < 2]
    starts = np.reshape([start for start, _ in seeds], (-1, 3))
    sides = np.array([side for _, side in seeds], float)
    paths = np.full((len(seeds), _MOST_STEPS, 3), np.nan)
    _trace(situation.states().records, starts, sides, paths)
    segments = np.stack([paths[:, :-1], paths[:, 1:]], axis=2)
    drawn = ~np.isnan(segments).any(axis=(2, 3))
    return segments[drawn], np.broadcast_to(sides[:, None], drawn.shape)[drawn]


def filings(situation: StillTable) -> tuple[Floats, Floats]:
    """Short segments on the table along the field's level part, and that part's strength in tesla."""
    reach = np.abs([(0.14, 0.14), *situation.layout.cord]).max(axis=0) + 25 * MM
    points = np.pad(np.random.default_rng(0).uniform(-reach, reach, (_FILINGS, 2)), ((0, 0), (0, 1)))
    level = field_at(situation, points + np.array((0, 0, 0.3 * MM))) * (1, 1, 0)
    strengths = np.linalg.norm(level, axis=1)
    half = level / (strengths[:, None] + 1e-12) * 2 * MM
    return np.stack([points - half, points + half], axis=1), strengths


@kernel_part
def _field(stones: StoneArray, point: Vec3) -> Vec3:
    total = ZERO
    for i in range(len(stones)):
        north = get3(stones[i]["north"])
        cloud = stones[i]["cloud"]
        offset = sub(point, get3(stones[i]["position"]))
        level = 2 if length(offset) < 25 * MM else 1 if length(offset) < 90 * MM else 0
        for k in range(CLOUD_STARTS[level], CLOUD_STARTS[level + 1]):
            r = (offset[0] - cloud[0, k], offset[1] - cloud[1, k], offset[2] - cloud[2, k])
            over_r2 = 1 / (dot(r, r) + 1e-8)
            dipole = sub(scale(r, 3 * dot(north, r) * over_r2), north)
            total = add(total, scale(dipole, cloud[3, k] * over_r2 * np.sqrt(over_r2) * MU_0_OVER_4_PI))
    return total


@compiled
def _fields(stones: StoneArray, points: Floats, fields: Floats) -> None:
    for k in range(len(points)):
        put3(fields[k], _field(stones, get3(points[k])))


@compiled
def _trace(stones: StoneArray, starts: Floats, sides: Floats, paths: Floats) -> None:
    """By the midpoint rule, until the line meets the table or a stone."""
    for line in range(len(starts)):
        point = get3(starts[line])
        stride = sides[line] * _STEP
        for step in range(_MOST_STEPS):
            put3(paths[line, step], point)
            ended = point[2] < 0
            for i in range(len(stones) if step > 2 else 0):
                ended |= length(sub(point, get3(stones[i]["position"]))) < 7 * MM
            if ended:
                break
            here = _field(stones, point)
            midway = _field(stones, add(point, scale(here, stride / 2 / (length(here) + 1e-15))))
            point = add(point, scale(midway, stride / (length(midway) + 1e-15)))
