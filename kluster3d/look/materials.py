"""What things are made of, in terms that every back end can follow."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from kluster3d.look.hematite import POLISHED, SATIN, Polish
from kluster3d.model.geometry import Floats, Vec2, Vec3, vec3

Texels = NDArray[np.uint8]  # four channels; rows run along v and columns along u, and both repeat
Substance = Literal["hematite", "skin", "cloth", "fibre", "varnished"]

STEEPEST_SLOPE = 1.5  # that a relief map can hold


@dataclass(frozen=True, eq=False)
class Material:
    name: str
    substance: Substance
    colour: Vec3  # linear; it multiplies the colour map
    roughness: float  # as glTF means it; it multiplies the colour map's alpha
    colour_map: Texels | None = None
    relief_map: Texels | None = None
    relief_repeats: Vec2 = (1.0, 1.0)  # along u and v, for each repeat of the colour map
    specular: float = 1.0  # of a clear varnish's
    two_sided: bool = False
    polish: Polish | None = None  # of hematite


@dataclass(frozen=True, eq=False)
class Print:
    """Artwork for the pouch: sRGB, with straight alpha."""

    picture: Image


def colour_map(colour: NDArray[Any], roughness: NDArray[Any] | float = 1.0) -> Texels:
    """From linear colour. Its square root is stored, which a shader undoes with one product."""
    return _as_bytes(np.sqrt(np.maximum(colour, 0)), np.broadcast_to(roughness, colour.shape[:2]))


def relief_map(
    slopes: NDArray[Any], openness: NDArray[Any] | float = 1.0, lay: NDArray[Any] | float = 0.0
) -> Texels:
    """`slopes` are the rise along u and along v. `openness` is low in hollows too small for the mesh.

    `lay` is the way that fibres run: 0 along v, and ±1 a quarter turn from there, towards ±u.
    """
    rest = (np.broadcast_to(channel, slopes.shape[:2]) for channel in (openness, 0.5 + lay / 2))
    return _as_bytes((128 + slopes * 127 / STEEPEST_SLOPE) / 255, *rest)


def slopes_of(height: NDArray[Any], texel_size: tuple[float, float]) -> NDArray[Any]:
    """Of a height field that repeats. `texel_size` is along u and v, in the height's unit."""
    rises = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (1, 0))
    return np.dstack([rise / (2 * size) for rise, size in zip(rises, texel_size, strict=True)])


def base_colours(material: Material) -> Floats:
    """Linear, with the shade of the relief's hollows where the two maps match."""
    colours = material.colour_map
    relief = material.relief_map
    base = np.ones((1, 1, 3)) if colours is None else np.square(colours[..., :3] / np.float32(255))
    if (
        relief is not None
        and material.relief_repeats == (1, 1)
        and base.shape[:2] in ((1, 1), relief.shape[:2])
    ):
        base = base * (relief[..., 2:3] / np.float32(255))
    return np.asarray(base * np.array(material.colour, np.float32))


def mean_colour(material: Material) -> Vec3:
    dye = (
        1.0
        if material.colour_map is None
        else np.square(material.colour_map[::8, ::8, :3] / 255).mean((0, 1))
    )
    return vec3(np.array(material.colour) * dye)


def mean_roughness(material: Material) -> float:
    scale = 1.0 if material.colour_map is None else material.colour_map[::8, ::8, 3].mean() / 255
    return float(material.roughness * scale)


def roughnesses(material: Material) -> Floats:
    scale = np.ones((1, 1)) if material.colour_map is None else material.colour_map[..., 3] / 255
    return np.asarray(scale * material.roughness)


def metallics(material: Material) -> Floats:
    """Return how metallic each texel is, as glTF means it."""
    polished, satin = material.polish.metallic if material.polish else (0.0, 0.0)
    if polished == satin:
        return np.full((1, 1), polished)
    return np.asarray(np.interp(roughnesses(material), (POLISHED, SATIN), (polished, satin)))


def bump_normals(relief: Texels) -> Floats:
    """Unit vectors along u, v and the mesh's normal."""
    slopes = (relief[..., :2].astype(np.float32) - 128) * (STEEPEST_SLOPE / 127)
    normals = np.dstack([-slopes, np.ones(relief.shape[:2], np.float32)])
    return np.asarray(normals / np.linalg.norm(normals, axis=2, keepdims=True))


def _as_bytes(*channels: NDArray[Any]) -> Texels:
    return np.asarray(np.clip(np.dstack(channels), 0, 1) * 255 + 0.5, np.uint8)
