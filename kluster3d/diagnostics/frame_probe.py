"""Draws one scene with our shaders or with panda3d-simplepbr, and prints a frame's time as JSON."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import simplepbr
from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    CardMaker,
    DirectionalLight,
    Filename,
    GraphicsOutput,
    LQuaternionf,
    Material,
    NodePath,
    load_prc_file_data,
)
from PIL import Image

from kluster3d.diagnostics.rows import seconds_each
from kluster3d.diagnostics.scenes import last_stone_to_play
from kluster3d.look.description import Scenery, StoneStyle
from kluster3d.look.solids import grid_faces
from kluster3d.look.table.surfaces import top_material
from kluster3d.model.errors import KlusterError
from kluster3d.model.geometry import Floats, vec3
from kluster3d.model.table import CORD_RADIUS
from kluster3d.record.game_record import GameRecord
from kluster3d.render.raster.graphics import display_hidden, open_buffer
from kluster3d.render.raster.material_maps import material_maps
from kluster3d.render.raster.nodes import mesh_node
from kluster3d.view.camera import FIELD_OF_VIEW_DEG, Viewpoint
from kluster3d.view.table import Picture
from kluster3d.view.viewport import Viewport

_SIZE = (1280, 720)
_VIEW = Viewpoint(distance=0.7)


def measure(renderer: str) -> dict[str, float]:
    record = last_stone_to_play()
    output = _ours(record) if renderer == "ours" else _simplepbr(record)

    def draw() -> None:
        output.engine.render_frame()
        output.get_screenshot()  # waits for the drawing to finish

    seconds_each(draw, calls=5, rounds=1)
    return {"seconds": seconds_each(draw, calls=5)[0]}


def _ours(record: GameRecord) -> GraphicsOutput:
    output = open_buffer(_SIZE)
    snapshot = record.snapshot_at(record.end.time_s)
    viewport = Viewport(output, "low")
    viewport.camera.jump(_VIEW)
    scenery = Scenery(lambda stone: record.setup.stones[stone].shape, "oak", record.setup.table.half_size)
    viewport.show(
        scenery,
        Picture({stone: StoneStyle(pose) for stone, pose in snapshot.stones.items()}, snapshot.cord),
    )
    return output


def _simplepbr(record: GameRecord) -> GraphicsOutput:
    """The same meshes and wood, under one shadowing light and an environment map, with no MSAA."""
    pipe = "p3headlessgl" if sys.platform == "linux" else "pandagl"
    settings = (
        f"load-display {pipe}",
        f"win-size {_SIZE[0]} {_SIZE[1]}",
        "audio-library-name null",
        "gl-version 3 2",
        "notify-level fatal",
        "print-pipe-types false",
    )
    load_prc_file_data("", "\n".join(settings))
    with display_hidden():
        base = ShowBase(windowType="offscreen")
    with tempfile.TemporaryDirectory() as folder:
        for face in range(6):
            Image.radial_gradient("L").resize((64, 64)).convert("RGB").save(Path(folder, f"{face}.png"))
        faces = Filename.from_os_specific(str(Path(folder, "#.png")))
        environment = simplepbr.EnvMap(base.loader.load_cube_map(faces), blocking_prepare=True)
    simplepbr.init(msaa_samples=0, max_lights=1, enable_shadows=True, env_map=environment)
    base.disable_mouse()
    base.cam.set_pos(vec3(_VIEW.eye))
    base.cam.look_at(0, 0, 0)
    base.camLens.set_min_fov(FIELD_OF_VIEW_DEG)
    base.camLens.set_near_far(0.02, 30)
    light = DirectionalLight("key")
    light.set_shadow_caster(True, 1024, 1024)
    light.get_lens().set_film_size(0.6)
    light.get_lens().set_near_far(-1, 1)
    lamp = base.render.attach_new_node(light)
    lamp.look_at(0.34, -0.4, -0.85)
    base.render.set_light(lamp)
    _furnish(base.render, record)
    for _ in range(3):
        base.task_mgr.step()  # makes its shadow buffer
    return base.win


def _furnish(root: NodePath, record: GameRecord) -> None:
    snapshot = record.snapshot_at(record.end.time_s)
    card = CardMaker("table")
    card.set_frame(-0.42, 0.42, -0.42, 0.42)
    table = _coated(NodePath(card.generate()), root, (1, 1, 1, 1), 0, 0.5)
    table.set_p(-90)
    table.set_texture(material_maps(top_material("oak", False))["colour_map"])
    _coated(_tube(snapshot.cord), root, (0.9, 0.12, 0, 1), 0, 0.7)
    for stone, pose in snapshot.stones.items():
        shape = record.setup.stones[stone].shape
        (x, y, z, w) = pose.orientation
        node = _coated(
            mesh_node(shape.vertices, shape.normals, shape.rough_faces), root, (0.24, 0.25, 0.27, 1), 1, 0.2
        )
        node.set_pos_quat(pose.position, LQuaternionf(w, x, y, z))


def _coated(
    node: NodePath, root: NodePath, colour: tuple[float, float, float, float], metal: float, rough: float
) -> NodePath:
    material = Material()
    material.set_base_color(colour)
    material.metallic = metal
    material.roughness = rough
    node.set_material(material)
    node.reparent_to(root)
    return node


def _tube(joints: Floats) -> NodePath:
    centres = np.pad(np.vstack([joints, joints[:1]]), ((0, 0), (0, 1)))[:, None]
    around = np.linspace(2 * np.pi, 0, 9)[:, None]
    normals = centres / np.linalg.norm(centres, axis=2, keepdims=True) * np.cos(around) + np.sin(around) * (
        0,
        0,
        1,
    )
    vertices = centres + (normals + np.array((0, 0, 1))) * CORD_RADIUS
    return mesh_node(vertices.reshape(-1, 3), normals.reshape(-1, 3), grid_faces(len(centres), len(around)))


if __name__ == "__main__":
    try:
        print(json.dumps(measure(sys.argv[1])))
    except KlusterError:
        print("{}")
