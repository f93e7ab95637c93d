import subprocess
import sys
from dataclasses import replace

import numpy as np

from kluster3d.stones import clouds, hull
from kluster3d.stones.generators import generated_stone

PREPARE = """
import hashlib, sys
from kluster3d.stones.generators import GENERATORS, generated_stone
if "only-cached" in sys.argv:
    GENERATORS[1] = sys.modules["scipy"] = sys.modules["numba"] = None
for stone in (generated_stone(-3, index) for index in range(4)):
    s = stone.shape
    arrays = s.vertices, s.normals, s.faces, s.coarse_faces, s.rough_faces, s.hull, s.standings, s.clouds
    facets = [(*facet.normal, facet.height, facet.margin) for facet in s.facets]
    print(stone.moment, facets, hashlib.sha256(b"".join(a.tobytes() for a in arrays)).hexdigest())
"""


def test_two_processes_fill_the_cache_at_once_and_a_third_gets_the_same_stones_from_it_alone(empty_cache):
    command = [sys.executable, "-c", PREPARE]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    first, second = (process.communicate()[0] for process in both)
    assert len(first.splitlines()) == 4
    assert first == second == subprocess.check_output([*command, "only-cached"], text=True)


def test_the_same_mesh_from_elsewhere_is_not_prepared_again_but_another_is(empty_cache, monkeypatch):
    shape = replace(generated_stone(0, 0).shape)
    prepared = shape.hull, shape.clouds
    assert replace(shape, vertices=shape.vertices * 2).hull.max() == 2 * shape.hull.max()
    monkeypatch.delattr(hull, "simplified_hull")
    monkeypatch.delattr(clouds, "dipole_clouds")
    twin = replace(shape, vertices=shape.vertices.copy())
    assert all(map(np.array_equal, (twin.hull, twin.clouds), prepared))


def test_stones_from_the_cache_share_their_faces():
    assert generated_stone(11, 0).shape.faces is generated_stone(11, 1).shape.faces
