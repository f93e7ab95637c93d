"""A user's own stone is mended, scaled, and turned so that its north pole is up."""

import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import trimesh

from kluster3d.files.disk import errors_in_file
from kluster3d.files.meshes.hollows import refuse_hollow
from kluster3d.files.meshes.loading import load_mesh
from kluster3d.files.meshes.mending import Tell, mended
from kluster3d.files.meshes.options import MESH_SUFFIXES, THINNEST_MM, USUAL_LENGTH_MM, MeshOptions
from kluster3d.files.meshes.writing import Z_UP_TO_Y_UP
from kluster3d.formats.scene import LONGEST_STONE_MM, SHORTEST_STONE_MM
from kluster3d.model.errors import BadInputError, MeshWarning
from kluster3d.model.geometry import MM, Floats
from kluster3d.stones.shape import Shape, in_single_precision
from kluster3d.text import tr

_UNITS_MM = {"mm": 1.0, "m": 1000.0, "cm": 10.0, "in": 25.4}
_ON_AN_AXIS = np.cos(np.radians(4))  # a direction within four degrees of an axis is taken as that axis
_STANDS_UP = 1.4  # its height along the pole, over its thickness


def read_shapes(paths: Sequence[Path], options: MeshOptions) -> list[Shape]:
    """Read some stones' shapes, and raise a MeshWarning for each file that was mended."""

    @cache
    def read(path: Path) -> Shape:
        shape, remarks = read_shape(path, options)
        if remarks:
            warnings.warn(f"{path}: {'; '.join(remarks)}", MeshWarning, stacklevel=1)
        return shape

    return [read(path) for path in paths]


def read_shape(path: Path, options: MeshOptions) -> tuple[Shape, list[str]]:
    """Return a stone's shape about its centre of mass, and what its owner should be told."""
    remarks: list[str] = []
    with errors_in_file(path), np.errstate(all="ignore"):  # trimesh divides by a flat one's volume
        if path.suffix.lower() not in MESH_SUFFIXES:
            raise BadInputError(
                tr("a stone's mesh must end in {suffixes}", suffixes=", ".join(MESH_SUFFIXES))
            )
        mesh, own_unit_mm = load_mesh(path)
        mesh = mended(mesh, remarks.append)
        thinnest, thickness = _thinnest(mesh)
        scale = _scale(float(mesh.extents.max()), thickness, own_unit_mm, options)
        refuse_hollow((mesh.vertices - mesh.center_mass) * scale, np.array(mesh.faces))
    y_up = path.suffix.lower().startswith(".gl")
    turn = _turn(mesh, options, y_up, thinnest, thickness, remarks.append)
    vertices = in_single_precision((mesh.vertices - mesh.center_mass) @ turn * scale * MM)
    faces = np.array(mesh.faces)
    normals = in_single_precision(np.array(mesh.vertex_normals) @ turn)
    return Shape(vertices, normals, faces, faces, faces), remarks


def _thinnest(mesh: trimesh.Trimesh) -> tuple[Floats, float]:
    """Return the principal axis along which a mesh is thinnest, and how thick it is there."""
    if mesh.area == 0 or not mesh.volume > 1e-5 * mesh.area**1.5:
        raise BadInputError(tr("is flat; a stone needs a closed mesh with some thickness"))
    moments, vectors = np.linalg.eigh(mesh.moment_inertia)
    is_within = (mesh.bounds[0] < mesh.center_mass).all() and (mesh.center_mass < mesh.bounds[1]).all()
    if moments[0] + moments[1] <= moments[2] or not is_within:  # as of no real solid
        raise BadInputError(tr("passes through itself, so that it has no inside; mend that in a mesh editor"))
    axes = vectors.T
    extents = np.ptp(mesh.vertices @ axes.T, axis=0)
    axis = axes[extents.argmin()]
    axis = axis * np.sign(axis[abs(axis).argmax()])
    if axis.max() > _ON_AN_AXIS:
        axis = axis.round()
    return axis, float(extents.min())


def _scale(length: float, thickness: float, own_unit_mm: float, options: MeshOptions) -> float:
    """Return the factor from a mesh's unit to millimetres. A refusal names a key with which it does load."""

    def fits(scale: float) -> bool:
        return (
            SHORTEST_STONE_MM <= round(length * scale, 6) <= LONGEST_STONE_MM
            and thickness * scale >= THINNEST_MM
        )

    scale = own_unit_mm
    if options.length_mm:
        scale = options.length_mm / length
    elif options.unit:
        scale = _UNITS_MM[options.unit]
    if fits(scale):
        return scale
    units = sorted(
        (unit for unit, mm in _UNITS_MM.items() if fits(mm)),
        key=lambda unit: abs(np.log(length * _UNITS_MM[unit] / USUAL_LENGTH_MM)),
    )
    length_mm = max(USUAL_LENGTH_MM, np.ceil(THINNEST_MM * length / thickness + 1e-6))
    if not fits(length_mm / length):
        raise BadInputError(
            tr(
                "is too flat: at {longest:g} mm long it would be under {thinnest:g} mm thick",
                longest=LONGEST_STONE_MM,
                thinnest=THINNEST_MM,
            )
        )
    cure = f'unit = "{units[0]}"' if units and not options.length_mm else f"length_mm = {length_mm:g}"
    raise BadInputError(
        tr(
            "is {length:.4g} mm long and {thickness:.3g} mm thick, and a stone is {shortest:g} to"
            " {longest:g} mm long and at least {thinnest:g} mm thick; it loads with {cure}",
            length=length * scale,
            thickness=thickness * scale,
            shortest=SHORTEST_STONE_MM,
            longest=LONGEST_STONE_MM,
            thinnest=THINNEST_MM,
            cure=cure,
        )
    )


def _turn(
    mesh: trimesh.Trimesh, options: MeshOptions, y_up: bool, thinnest: Floats, thickness: float, tell: Tell
) -> Floats:
    """Return the matrix, for row vectors, from the file's axes to those in which north is +z."""
    usual = Z_UP_TO_Y_UP.T if y_up else np.eye(3)
    name = options.pole_axis
    if not name:
        if np.ptp(mesh.vertices @ usual[:, 2]) <= _STANDS_UP * thickness:
            return usual
        name = "thinnest"
        tell(tr("it stood on edge, so its poles were put on its flat faces; pole_axis chooses otherwise"))
    north = thinnest if name == "thinnest" else _axis_named(name)
    return np.asarray(usual @ trimesh.geometry.align_vectors(north @ usual, (0, 0, 1))[:3, :3].T)


def _axis_named(name: str) -> Floats:
    """Return the unit vector of a name such as "x" or "-z"."""
    axis: Floats = np.eye(3)["xyz".index(name[-1])]
    return -axis if name.startswith("-") else axis
