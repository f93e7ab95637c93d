"""Tablets have satin faces over darker, steel-grey sides, and the faces tell how they stand."""

from pathlib import Path

import numpy as np
import pytest
import trimesh
from desk import buffer_of, picture_of

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene, SetSection
from kluster3d.formats.shot import Shot
from kluster3d.look import hematite
from kluster3d.look.description import Scenery, StoneStyle
from kluster3d.look.room import Room
from kluster3d.look.stones import polish_of
from kluster3d.model.geometry import MM, axes_of
from kluster3d.stones.sets import StoneSet
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.plan import Brief
from kluster3d.studio.rendering import render, still
from kluster3d.studio.request import RenderRequest
from kluster3d.view.camera import Viewpoint
from kluster3d.view.table import Picture
from kluster3d.view.viewport import Viewport

SIZE = 640, 360  # the middle of a window of twice that size


def tablets(*stones):
    return new_record(Scene.model_validate({"set": {"generator": 3}, "stones": stones}))


def colour_at(picture, optics, point):
    x, y = optics.pixels(np.array([point]))[0].astype(int)
    return np.asarray(picture, float)[y - 1 : y + 2, x - 1 : x + 2].mean(axis=(0, 1))


def nearer_face(record, stone, eye):
    """Returns the middle of the broad face that is turned to the eye."""
    pose = record.end.layout.stones[stone]
    pole = axes_of(pose.orientation)[2] * record.setup.stones[stone].shape.vertices[:, 2].max()
    return pose.position + pole * np.sign(pole @ (eye - pose.position))


@pytest.mark.parametrize(
    ("generator", "polish"), [(1, hematite.ROUNDED), (2, hematite.ROUNDED), (3, hematite.TABLET)]
)
def test_the_shape_alone_decides_the_polish(generator, polish):
    stones = StoneSet(SetSection(generator=generator), ())
    assert {polish_of(stones[stone].shape) for stone in range(24)} == {polish}


@pytest.mark.parametrize("yaw_deg", [0, 90, 180, 270])
@pytest.mark.parametrize("room", ["living-room", "cafe"])
def test_from_any_seat_at_low_every_lying_face_is_brighter_than_every_standing_one(room, yaw_deg):
    spots = [(x, y) for y in (-50, 50) for x in (-70, 0, 70)]
    if yaw_deg % 180:
        spots = [(y, x) for x, y in spots]
    turns = (-30, 0, 30)
    record = tablets(
        *(
            {"at_mm": spot, "stance": ("flat", "edge")[k % 2], "yaw_deg": yaw_deg + turns[k // 2]}
            for k, spot in enumerate(spots)
        )
    )
    view = Viewpoint(distance=0.44, pitch_deg=35, yaw_deg=yaw_deg, field_deg=24)
    output = buffer_of(SIZE)
    output.remove_all_display_regions()
    viewport = Viewport(output, "low")
    viewport.camera.jump(view)
    scenery = Scenery(lambda stone: record.setup.stones[stone].shape, "oak", 0.42, room=Room(room))
    styles = {stone: StoneStyle(pose) for stone, pose in record.end.layout.stones.items()}
    viewport.show(scenery, Picture(styles, np.zeros((0, 2))))
    picture = picture_of(output)
    faces = [colour_at(picture, view.optics(SIZE), nearer_face(record, k, view.eye)).mean() for k in range(6)]
    assert min(faces[::2]) > 1.25 * max(faces[1::2])


def plan_of(out, **output):
    camera = {"target_mm": (0, 0, 4), "distance_mm": 130, "pitch_deg": 30, "f_number": 128}
    output = {"size": (64, 48), "samples": 8, **output}
    shot = Shot.model_validate({"camera": camera, "output": output, "staging": {"hands": False}})
    return plan_for(Brief(RenderRequest(Path(out), shot), tablets({"at_mm": (0, 0)})))


@pytest.mark.parametrize("path_trace", [False, True])
def test_on_oak_a_side_is_grey_and_darker_than_the_face(tmp_path, path_trace):
    plan = plan_of(tmp_path / "a.png", path_trace=path_trace)
    picture = still(plan, lambda _: None)
    optics = plan.optics(0)
    points = plan.record.end.layout.stones[0].carry(plan.record.setup.stones[0].shape.vertices)
    near_y = points[abs(points[:, 0]) < 2 * MM, 1].min()
    side = colour_at(picture, optics, (0, near_y, points[:, 2].mean()))
    face = colour_at(picture, optics, nearer_face(plan.record, 0, optics.eye))
    oak = colour_at(picture, optics, (-18 * MM, 0, 0))
    assert face.mean() > 1.8 * side.mean()
    assert (side[0] - side[2]) / side[0] < 0.4 * (oak[0] - oak[2]) / oak[0]


def test_a_model_has_the_same_satin_and_the_same_mirror(tmp_path):
    render(plan_of(tmp_path / "a.glb"), lambda _: None)
    materials = [mesh.visual.material for mesh in trimesh.load_scene(tmp_path / "a.glb").geometry.values()]
    (stone,) = (material for material in materials if material.name == "hematite-00")
    texels = np.asarray(stone.metallicRoughnessTexture.convert("RGB")) / 255
    middle = len(texels) // 2
    face = np.median(texels[middle - 8 : middle + 8, middle - 8 : middle + 8], axis=(0, 1))
    side = np.median(texels[:16], axis=(0, 1))
    polished_metallic, satin_metallic = hematite.TABLET.metallic
    assert stone.metallicFactor == 1
    assert face[1:] == pytest.approx((hematite.SATIN, satin_metallic), abs=0.06)
    assert side[1:] == pytest.approx((hematite.POLISHED, polished_metallic), abs=0.06)
