"""Writes meshes and maps in the form that `kluster3d.look.hands.store` reads."""

from pathlib import Path

import numpy as np
from PIL import Image

from kluster3d.look.hands.store import UV_STEPS
from kluster3d.look.materials import Texels
from kluster3d.look.solids import Solid


def write_solid(path: Path, solid: Solid) -> None:
    assert solid.skin and solid.openness is not None
    np.savez_compressed(
        path,
        vertices=np.round(solid.vertices.T * 2**17).astype(np.float32) / 2**17,  # zeros compress well
        normals=np.round(solid.normals.T * 127).astype(np.int8),
        faces=solid.faces.T.astype(np.uint16),
        uvs=np.round(solid.uvs.T * UV_STEPS).astype(np.uint16),
        openness=np.round(solid.openness * 255).astype(np.uint8),
        bones=np.where(solid.skin.weights > 0, solid.skin.bones, 0).T.astype(np.uint8),
        weights=np.round(solid.skin.weights.T * 255).astype(np.uint8),
    )


def write_planes(path: Path, planes: Texels, quality: int) -> None:
    """Write the planes one below another in a grey JPEG, since a coloured one would blur them together."""
    Image.fromarray(np.vstack(list(planes))).save(path, quality=quality, optimize=True)
