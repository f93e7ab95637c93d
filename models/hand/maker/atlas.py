"""Lays the skin's paint out in its maps."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from kluster3d.look.hands.store import PIGMENT_RANGE
from kluster3d.look.materials import Texels, relief_map, slopes_of
from kluster3d.look.noise import Field
from kluster3d.model.geometry import Ints
from models.hand.maker.forms import Forms
from models.hand.maker.meshes import Mesh
from models.hand.maker.paint import Paint
from models.hand.maker.shapes import norm
from models.hand.maker.sites import Sites

_MARGIN = 3  # texels painted beyond each chart, so that slopes are right at its border


def skin_planes(mesh: Mesh, vertices: Sites, forms: Forms, side: int) -> list[Texels]:
    """Give the skin's maps for each level of detail, each with twice the side of the last.

    Their planes are four pigments, the roughness, two slopes and the openness.
    """
    faces = _faces_of_texels(mesh, side)
    gap, nearest = ndimage.distance_transform_edt(faces < 0, return_indices=True)
    faces = faces[tuple(nearest)]
    painted = gap <= _MARGIN
    source = tuple(nearest)
    corners = np.concatenate([mesh.corner_uvs * side, np.ones((len(mesh.faces), 3, 1))], axis=2)
    to_weights = np.linalg.pinv(corners)
    rows, columns = np.nonzero(painted)
    weights = np.einsum(
        "ti,tij->tj", np.c_[columns + 0.5, rows + 0.5, np.ones_like(rows)], to_weights[faces[painted]]
    )
    sites = vertices.between(mesh.faces[faces[painted]], weights)
    texel_sizes = norm(to_weights[:, :2] @ mesh.vertices[mesh.faces])[faces]

    def plane(values: Field) -> Field:
        laid = np.zeros((side, side), np.float32)
        laid[painted] = values
        return laid

    paint = Paint(sites, forms)
    fine, broad = (slopes_of(plane(h), (1, 1)) / texel_sizes for h in (paint.height, forms.height(sites)))
    least, most = PIGMENT_RANGE
    pigments = [(p - least) / (most - least) for p in (paint.melanin, paint.blood, paint.vein, paint.keratin)]
    levels = np.dstack([plane(values) for values in (*pigments, paint.roughness)])
    levels = np.asarray(levels.clip(0, 1) * 255 + 0.5, np.uint8)
    carved, flat = (
        np.moveaxis(np.dstack([levels, relief_map(slopes, plane(paint.openness))[..., :3]])[source], 2, 0)
        for slopes in (fine, fine + broad)
    )
    smaller = [np.array([Image.fromarray(plane).reduce(factor) for plane in flat]) for factor in (4, 2)]
    return [*smaller, carved]


def _faces_of_texels(mesh: Mesh, side: int) -> Ints:
    """Give the face that covers each texel, or -1 where there is none."""
    image = Image.new("I", (side, side), -1)
    draw = ImageDraw.Draw(image)
    for face, corners in enumerate((mesh.corner_uvs * side).reshape(-1, 6).tolist()):
        draw.polygon(corners, fill=face)
    return np.asarray(image, np.int64)
