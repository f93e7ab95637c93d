"""The generators, by the number that a scene gives as `set.generator`.

Stored scenes name their stones by generator, seed and id, so a released generator never changes.
To make other stones, add a module here, and its number below and in `formats/scene.py`.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from kluster3d.model.geometry import Ints
from kluster3d.runtime.cache import Arrays, Cache
from kluster3d.stones.generators import generator_1, generator_2, generator_3
from kluster3d.stones.shape import Shape, Stone

_CACHE = Cache("stones", __file__)
GENERATORS: dict[int, Callable[[int, int], Stone]] = {
    1: generator_1.make_stone,
    2: generator_2.make_stone,
    3: generator_3.make_stone,
}
_FACES = ("faces", "coarse_faces", "rough_faces")


def generated_stone(seed: int, stone_id: int, generator: int = 1) -> Stone:
    return _made(generator, seed, stone_id)


@lru_cache(maxsize=256)
def _made(generator: int, seed: int, stone_id: int) -> Stone:
    arrays = _CACHE.arrays(
        f"stone-{generator}-{seed}-{stone_id}", lambda: _packed(GENERATORS[generator](seed, stone_id))
    )
    vertices, normals = arrays["surface"].astype(float)
    faces = (_shared_faces(arrays[name].tobytes()) for name in _FACES)
    return Stone(Shape(vertices, normals, *faces), float(arrays["remanence_t"]))


def _packed(stone: Stone) -> Arrays:
    """A generator rounds to single precision, as a recording does, so this loses nothing."""
    faces = {name: getattr(stone.shape, name).astype(np.int32) for name in _FACES}
    surface = np.array([stone.shape.vertices, stone.shape.normals], np.float32)
    return {"surface": surface, "remanence_t": np.array(stone.remanence_t), **faces}


@lru_cache(maxsize=16)
def _shared_faces(data: bytes) -> Ints:
    """A set's stones have the same faces, which are most of its size in memory and in a pickle."""
    return np.frombuffer(data, np.int32).reshape(-1, 3).astype(int)
