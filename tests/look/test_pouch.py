import numpy as np
import pytest

from kluster3d.look.pouch import Pouch
from kluster3d.model.geometry import MM

AT = 0.17, 0.22


@pytest.mark.parametrize(("detail", "budget"), [(0, 2000), (1, 10000), (2, 80000)])
def test_the_pouch_lies_on_the_table_where_it_is_put_within_its_budget(detail, budget):
    solids = [part.solid for part in Pouch(AT).parts(detail)]
    assert 0.8 * budget < sum(len(solid.faces) for solid in solids) < 1.05 * budget
    vertices = np.vstack([solid.vertices for solid in solids])
    assert 0 < vertices[:, 2].min() < 0.3 * MM
    assert np.linalg.norm(vertices[:, :2] - AT, axis=1).max() < 76 * MM


def test_the_bag_faces_outward_and_is_dark_inside():
    bag = Pouch(AT).parts(1)[0].solid
    highest = bag.vertices[:, 2].argmax()
    assert bag.normals[highest, 2] > 0.8
    assert bag.openness[highest] > 0.8
    assert bag.openness[-1] < 0.1


def test_the_drawstring_starts_inside_the_bag():
    bag, string = (part.solid.vertices for part in Pouch(AT).parts(1)[:2])
    assert np.linalg.norm(bag - string[0], axis=1).min() < 4 * MM


def test_the_blobs_cover_the_bag_seen_from_above():
    centres, axes = Pouch(AT).blobs
    offsets = (Pouch(AT).parts(0)[0].solid.vertices - centres[:, None]) * (1, 1, 0)
    reach = np.linalg.norm(offsets @ np.linalg.inv(axes), axis=2).min(axis=0)
    assert np.mean(reach < 1.1) > 0.85
