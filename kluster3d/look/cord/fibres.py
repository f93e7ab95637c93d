"""Loose fibres, as ribbons: the fuzz on a braid, and its frayed ends. Each vertex comes with its distance."""

from functools import lru_cache

import numpy as np

from kluster3d.look.cord.strand import CLEARANCE, Strand, round_about
from kluster3d.look.materials import Material, colour_map
from kluster3d.look.solids import Detail, Solid, grid_faces, unit
from kluster3d.model.geometry import Floats, Vec3, vec3

_FUZZ_POINTS = 4  # m
_FUZZ_HALF_WIDTH = 1.4e-5  # m
_YARNS = 18
# For each detail: how many ribbons, the points along each, and their half width in radii.
_FRAYS = (18, 3, 0.2), (90, 4, 0.06), (800, 8, 0.017)
_UP = np.array((0, 0, 1.0))


@lru_cache(maxsize=8)
def fibre_material(colour: Vec3) -> Material:
    """A single fibre holds less dye than a yarn. Each has its own shade, by u."""
    pale = vec3(np.array(colour) ** 0.97 * (0.93, 0.9, 0.84) + 0.012)
    shades = colour_map(np.tile((0.8 + 0.2 * np.cos(np.arange(16) * np.pi / 8))[:, None], (2, 1, 3)))
    return Material("loose fibres", "fibre", pale, 0.55, shades, specular=0.3, two_sided=True)


def fuzz(strand: Strand, start: float, end: float, a_metre: float) -> tuple[Solid, Floats]:
    """They come in tufts. Most are short, lie close and curl back; a few stand clear."""
    random = np.random.default_rng(round(start / strand.radius))
    count = round((end - start) * a_metre)
    tufts = random.choice(random.uniform((start, 0), (end, 1), (count // 6 + 1, 2)), count)
    roots, u = (tufts + random.normal(size=(count, 2)) * (0.6 * strand.radius, 0.08)).T
    centres, heading, *spokes = strand.at(roots)[:, :, None]
    outward = unit(round_about(u[:, None], spokes))
    length = np.minimum(0.3 + random.exponential(0.2, (count, 1, 1)), 1.1)
    lean, curl, kink = random.normal(size=(3, count, 1, 3))
    share = np.linspace(0, 1, _FUZZ_POINTS)[:, None]
    rise = outward * (1.2 - random.uniform(0, 1.8, (count, 1, 1)) * share)
    steps = unit(rise + heading * lean[..., :1] + 0.8 * (curl * share + kink * np.sin(5 * share)))
    spines = centres + strand.radius * (0.97 * outward + length * (steps.cumsum(1) - steps[:, :1]) / 3)
    solid = _ribbons(spines, _FUZZ_HALF_WIDTH, unit(outward + 1.2 * _UP + 0.3 * lean), 1.0, random)
    return solid, roots.repeat(2 * _FUZZ_POINTS)


def fray(strand: Strand, end: float, detail: Detail) -> tuple[Solid, Floats]:
    """At the distance `end`, the yarns come unplaited. They keep their crimp, and open towards their tips."""
    (count, points, half_width) = _FRAYS[detail]
    random = np.random.default_rng(round(end / strand.radius))
    centre, heading, *spokes = strand.at(np.array([end]))[:, 0]
    yarn = np.arange(count) % _YARNS
    share = np.linspace(0, 1, points)
    ranges = (2.6, 0.0, 0, 0), (4.8, 1.0, 2 * np.pi, 1)
    length, splay, phase, core = random.uniform(*ranges, (_YARNS, 4))[yarn].T[..., None]
    place, drift = random.normal(size=(2, count, 1, 3)) * (count > _YARNS)
    run = share * length * random.uniform(0.7, 1.1, (count, 1))
    outward = round_about(yarn[:, None] / _YARNS + 0.035 * (-1) ** yarn[:, None] * np.sqrt(run), spokes)
    reach = (0.84 + splay * (run / 3) ** 1.3) * np.where(core > 0.7, 0.4, 1) + 0.1 * np.sin(2.6 * run + phase)
    stray = 0.08 * place + 0.16 * drift * (share * (1 + (abs(place[..., 0]) > 1.7) * 2))[..., None] ** 1.5
    ahead = (run - 0.6)[..., None] * heading * (1 if end else -1)
    spines = centre + strand.radius * (ahead + outward * reach[..., None] + stray)
    buried = random.uniform(0, 0.5, (count, 1)) * (count > _YARNS)
    openness = np.clip(0.82 + 0.2 * share + 0.3 * reach * outward[..., 2] - buried, 0.15, 1)
    half_widths = half_width * strand.radius * (1 - 0.7 * share[:, None] ** 2)
    solid = _ribbons(spines, half_widths, unit(outward + 1.1 * _UP + 0.35 * drift), openness, random)
    return solid, np.full(len(solid.vertices), end)


def _ribbons(
    spines: Floats,
    half_widths: Floats | float,
    facing: Floats,
    openness: Floats | float,
    random: np.random.Generator,
) -> Solid:
    count, points = spines.shape[:2]
    across = unit(np.cross(np.gradient(spines, axis=1), facing)) * half_widths
    vertices = np.stack([spines - across, spines + across], axis=2)
    # Those that would go through the table lie on it, each at its own height so that none coincide.
    vertices[..., 2] = np.maximum(vertices[..., 2], CLEARANCE * random.uniform(1, 12, (count, 1, 1)))
    faces = (2 * points * np.arange(count)[:, None, None] + grid_faces(points, 2)).reshape(-1, 3)
    uvs = np.stack(
        np.broadcast_arrays(
            random.random((count, 1, 1)) + np.array((0, 0.02)), np.linspace(0, 1, points)[:, None]
        ),
        axis=3,
    )
    normals = np.broadcast_to(facing, spines.shape).reshape(-1, 3).repeat(2, axis=0)
    return Solid(
        vertices.reshape(-1, 3),
        normals,
        faces,
        uvs.reshape(-1, 2),
        np.broadcast_to(openness, (count, points)).repeat(2),
    )
