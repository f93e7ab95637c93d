"""Window, studio, path tracer and export draw the same things."""

from pathlib import Path

import numpy as np
import pytest
import trimesh
from desk import buffer_of, picture_of
from PIL import Image

from kluster3d.files.meshes.writing import Z_UP_TO_Y_UP
from kluster3d.formats.shot import Camera, Lighting, Shot
from kluster3d.look.description import placed_parts
from kluster3d.look.details import Details
from kluster3d.look.optics import FILM_MM
from kluster3d.render import tone_mapping
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.plan import Brief
from kluster3d.studio.rendering import render, still
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.subject import still_life
from kluster3d.view.camera import OrbitCamera, Viewpoint
from kluster3d.view.table import Picture
from kluster3d.view.viewport import Viewport

SIZE = 192, 108
VIEW = Viewpoint(distance=0.5, pitch_deg=20)


def plan_of(room, out="a.png", **request):
    lens_mm = FILM_MM * OrbitCamera(SIZE).focal_length / SIZE[1]
    camera = Camera(distance_mm=1000 * VIEW.distance, pitch_deg=VIEW.pitch_deg, lens_mm=lens_mm, f_number=32)
    shot = Shot(staging=Lighting(room=room, hands=True, cord_colour="#1F63C9"), camera=(camera,))
    shot = shot.changed("output", size=SIZE, samples=8, **request)
    return plan_for(Brief(RenderRequest(Path(out), shot), still_life(), True))


def blocks(pixels):
    return np.asarray(Image.fromarray(np.asarray(pixels)).reduce(6), float)


def in_the_window(plan, quality):
    output = buffer_of(SIZE)
    output.remove_all_display_regions()
    viewport, things = Viewport(output, quality), plan.subject(0).arrangement
    viewport.camera.jump(VIEW)
    viewport.show(plan.scenery, Picture(things.stones, things.cord, hands=things.hands))
    return picture_of(output)


@pytest.mark.parametrize("room", ["living-room", "cafe"])
def test_the_window_at_each_quality_and_the_path_tracer_agree_with_the_studio(room, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tone_mapping, "VIGNETTE", 0.0)  # the window has no lens
    plan = plan_of(room)
    studio = blocks(still(plan, lambda _: None))
    others = {quality: in_the_window(plan, quality) for quality in ("low", "medium", "high")}
    others["traced"] = still(plan_of(room, path_trace=True), lambda _: None)
    errors = {name: abs(blocks(pixels) - studio).mean() for name, pixels in others.items()}
    assert (errors.pop("traced") < 11, max(errors.values()) < 6.5) == (True, True)


def test_the_export_holds_every_part_where_the_pictures_have_it(tmp_path):
    plan = plan_of("cafe", tmp_path / "a.glb")
    render(plan, lambda _: None)
    scene = trimesh.load_scene(tmp_path / "a.glb")
    exported = np.vstack([mesh.vertices for mesh in scene.dump()]) @ Z_UP_TO_Y_UP.T
    parts = placed_parts(plan.scenery, plan.subject(0).arrangement, Details(plan.optics(0), 1, 1))
    assert {"hand", "sleeve", "cord braid", "stone-00"} <= {part.name for part in parts}
    assert "room" in scene.graph.nodes
    near = trimesh.PointCloud(exported).kdtree
    for part in parts + plan.scenery.table(1):
        assert near.query(part.solid.vertices)[0].max() < 3e-4, part.name
