"""The braided cord and its knot, laid along the joints of the simulated chain."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

import numpy as np

from kluster3d.look.cord.braid import STITCH, braid_material
from kluster3d.look.cord.fibres import fibre_material, fray, fuzz
from kluster3d.look.cord.knot import ARRIVING, LEAVING, knot_filling
from kluster3d.look.cord.shape import Binding, CordLinks, straight_cord
from kluster3d.look.solids import Detail, Part, Solid, joined
from kluster3d.model.geometry import MM, Floats, Vec3
from kluster3d.model.table import CORD_RADIUS

_Stuff = Literal["braid", "fibres"]
_Bound = tuple[_Stuff, Solid, Binding]

_STEP = STITCH * CORD_RADIUS / 6  # rings stand on whole steps, so that they meet every stitch alike
_PIECE = 70 * MM
_SIDES = 8, 11, 30
_STEPS_IN_LOOP = (14, 6, 1)
_STEPS_IN_KNOT = (6, 2, 1)
_FIBRES_A_METRE = 8500
_USUAL_LENGTH = 1.0  # m


def cord_parts(joints: Floats, colour: Vec3, detail: Detail) -> list[Part]:
    """The whole cord; none if there are no joints."""
    if not len(joints):
        return []
    return _parts(joints, colour, _whole(CordLinks.of(joints), detail), detail > 0)


def cord_pieces(joints: Floats, colour: Vec3, details: Sequence[Detail]) -> list[Part]:
    """The whole cord, with a detail for each of `piece_spheres`."""
    if not len(joints):
        return []
    chain = CordLinks.of(joints)
    pieces = zip(range(len(_cuts(chain)) - 1), details, strict=True)
    return _parts(joints, colour, [bound for piece in pieces for bound in _piece(chain, *piece)], True)


def piece_spheres(joints: Floats) -> tuple[Floats, Floats]:
    """The centre and radius of a sphere round each piece. The first and last pieces make the knot."""
    if not len(joints):
        return np.zeros((0, 3)), np.zeros(0)
    chain = CordLinks.of(joints)
    cuts = _cuts(chain)
    points = _axis(chain, np.linspace(cuts[:-1], cuts[1:], 16).T.ravel()).points(joints).reshape(-1, 16, 3)
    centres = (points.min(axis=1) + points.max(axis=1)) / 2
    return centres, np.linalg.norm(points - centres[:, None], axis=2).max(axis=1) + 5 * CORD_RADIUS


def cord_line(joints: Floats) -> Floats:
    """The drawn centre line of the closed loop, about every 2 mm. It runs under the knot."""
    return _line(CordLinks.of(joints)).points(joints) if len(joints) else np.zeros((0, 3))


def knot_spheres(joints: Floats) -> tuple[Floats, Floats]:
    """The centres and radii of a few spheres that fill the knot and its tails."""
    if not len(joints):
        return np.zeros((0, 3)), np.zeros(0)
    centres, radii = knot_filling()
    return Binding(CordLinks.of(joints), centres, np.zeros(len(radii))).points(joints), radii


def _parts(joints: Floats, colour: Vec3, bound: list[_Bound], fine: bool) -> list[Part]:
    materials = {"braid": braid_material(colour, fine), "fibres": fibre_material(colour)}
    return [Part(f"cord {stuff}", binding.solid(joints, s), materials[stuff]) for stuff, s, binding in bound]


@lru_cache(maxsize=4)
def _whole(chain: CordLinks, detail: Detail) -> list[_Bound]:
    """A long cord has fewer rings and fibres to the metre."""
    pieces = range(len(_cuts(chain)) - 1)
    thrift = int(np.clip(round(chain.length / _USUAL_LENGTH), 1, 3 if detail == 2 else 2))
    rings = np.unique(np.concatenate([_rings(chain, index, detail, thrift) for index in pieces]))
    return _stretch(chain, rings, detail, thrift)


@lru_cache(maxsize=64)
def _piece(chain: CordLinks, index: int, detail: Detail) -> list[_Bound]:
    return _stretch(chain, _rings(chain, index, detail, 1), detail, 1)


def _stretch(chain: CordLinks, rings: Floats, detail: Detail, thrift: int) -> list[_Bound]:
    strand = straight_cord(chain.length).strand
    fibres = [fray(strand, end, detail) for end in (0.0, strand.length) if end in rings]
    if detail == 2:
        fibres.append(fuzz(strand, rings[0], rings[-1], _FIBRES_A_METRE / thrift))
    bound = [_bound(chain, "braid", *strand.tube(rings, _SIDES[detail], braided=detail == 2))]
    if fibres:
        solids, distances = zip(*fibres, strict=True)
        bound.append(_bound(chain, "fibres", joined(list(solids)), np.concatenate(distances)))
    return bound


@lru_cache(maxsize=4)
def _cuts(chain: CordLinks) -> Floats:
    """Where the pieces meet, along the strand."""
    cord = straight_cord(chain.length)
    inner = np.linspace(*cord.loop, max(2, round(chain.length / _PIECE)))
    return np.concatenate([[0], np.round(inner / _STEP) * _STEP, [cord.strand.length]])


def _rings(chain: CordLinks, index: int, detail: Detail, thrift: int) -> Floats:
    cuts = _cuts(chain)
    steps = _STEPS_IN_LOOP[detail] * thrift if 0 < index < len(cuts) - 2 else _STEPS_IN_KNOT[detail]
    start, end = cuts[index : index + 2]
    return np.asarray(np.linspace(start, end, round((end - start) / (steps * _STEP)) + 1))


def _bound(chain: CordLinks, stuff: _Stuff, solid: Solid, distances: Floats) -> _Bound:
    cord = straight_cord(chain.length)
    own = 1 if solid.openness is None else solid.openness
    solid = replace(solid, openness=own * _openness(chain.length, solid))
    return stuff, solid, Binding(chain, solid.vertices, cord.anchors_at(distances))


def _openness(length: float, solid: Solid) -> Floats:
    """The knot's turns shade one another, each as a row of beads would."""
    x = (solid.vertices[:, 0] + length / 2) % length - length / 2
    near = abs(x) < 18 * MM
    openness = np.ones(len(x))
    rays = np.vstack([ARRIVING, LEAVING]) - np.column_stack([x, solid.vertices[:, 1:]])[near, None]
    squares = np.maximum(np.einsum("vbi,vbi->vb", rays, rays), CORD_RADIUS**2)
    facing = np.maximum(np.einsum("vbi,vi->vb", rays, solid.normals[near]), 0)
    openness[near] = np.exp(-0.9 * (facing * CORD_RADIUS**2 / squares**1.5).sum(axis=1))
    return openness


def _axis(chain: CordLinks, distances: Floats) -> Binding:
    cord = straight_cord(chain.length)
    return Binding(chain, cord.strand.at(distances)[0], cord.anchors_at(distances))


@lru_cache(maxsize=4)
def _line(chain: CordLinks) -> Binding:
    cord = straight_cord(chain.length)
    x = np.linspace(0, chain.length, round(chain.length / (2 * MM)), endpoint=False)
    path = cord.strand.frames[slice(*np.searchsorted(cord.strand.distances, cord.loop)), 0]
    y, z = (np.interp(x, path[:, 0], column) for column in path.T[1:])
    y += np.interp(np.minimum(x, chain.length - x) / MM, (0, 6, 11), (4 * MM, 2 * MM, 0))
    return Binding(chain, np.column_stack([x, y, z]), x)
