"""How the hand's meshes and maps are kept in `models/hand`."""

from functools import cache

import numpy as np
from PIL import Image

from kluster3d.look.materials import Texels
from kluster3d.look.solids import Skin, Solid, unit
from kluster3d.runtime.assets import asset_folder

FOLDER = asset_folder("models") / "hand"
PIGMENT_RANGE = (-0.75, 1.8)  # of melanin, blood, vein and keratin, from a byte of 0 to one of 255
KNIT_REPEATS = (9.0, 20.0)  # of the tile of stitches, around the sleeve and along it
UV_STEPS = 65535  # across a map, since UVs are stored in 16 bits


@cache
def read_solid(name: str) -> Solid:
    with np.load(FOLDER / f"{name}.npz") as file:
        stored = {key: np.ascontiguousarray(columns.T) for key, columns in file.items()}
    weights = stored["weights"] / stored["weights"].sum(axis=1, keepdims=True)
    return Solid(
        stored["vertices"].astype(float),
        unit(stored["normals"].astype(float)),
        stored["faces"].astype(np.int64),
        stored["uvs"] / UV_STEPS,
        stored["openness"] / 255,
        Skin(stored["bones"].astype(np.int64), weights),
    )


def read_planes(name: str, count: int, shrink: int = 1) -> Texels:
    with Image.open(FOLDER / f"{name}.jpg") as image:
        image.draft("L", (image.width // shrink, image.height // shrink))
        return np.asarray(image).reshape(count, -1, image.width)
