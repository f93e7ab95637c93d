"""A driver may keep a uniform that a shader declares and never uses, and Panda fails if it is not given."""

import re
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from desk import buffer_of
from panda3d.core import NodePath, Shader, ShaderAttrib

from kluster3d.app.gui import theme
from kluster3d.app.gui.painter import Backdrop, Figure, Line, Painter, RoundedRect
from kluster3d.formats.shot import Lighting, Shot
from kluster3d.look.pouch import Pouch
from kluster3d.render.raster import shaders
from kluster3d.render.raster.textures import texture
from kluster3d.render.raster.tiles import TileRenderer, studio_graph
from kluster3d.render.tone_mapping import Finish
from kluster3d.runtime.assets import asset_folder
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.plan import Brief
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.subject import still_life
from kluster3d.view.camera import Viewpoint
from kluster3d.view.diagrams import Chart, Strokes
from kluster3d.view.marks import Mark, Sign
from kluster3d.view.table import Overlay, Picture
from kluster3d.view.viewport import Viewport

SIZE = 64, 36


@cache
def declared(text):
    command = ["glslangValidator", "-E", "--stdin", "-S", "frag"]
    compiled = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return {name for name in re.findall(r"\buniform\s+\w+\s+(\w+)", compiled) if not name.startswith("p3d_")}


def drawn_with(host):
    """Yields the shader and its inputs for each mesh that a camera on that context may draw."""
    outputs = [output for output in host.engine.windows if output.get_gsg() == host.get_gsg()]
    cameras = [region.camera for output in outputs for region in output.display_regions if region.camera]
    for camera in cameras:
        for mesh in camera.get_top().find_all_matches("**/+GeomNode;+s"):
            yield NodePath(mesh).get_net_state().get_attrib(ShaderAttrib)


def test_every_uniform_that_a_shader_declares_is_given():
    shot = Shot(staging=Lighting(room="cafe", hands=True)).changed("output", size=SIZE)
    plan = plan_for(Brief(RenderRequest(Path("a.png"), shot), still_life(), True))
    things, optics = plan.moment(0)(0.5)
    things = replace(things, stones=dict(list(things.stones.items())[:2]))
    oak = replace(plan.scenery, surface="oak", pouch=Pouch((-0.06, 0.07)))
    glass = replace(oak, surface="glass")
    host = buffer_of(SIZE)
    attribs = []

    strokes = Strokes(np.array([[(0.0, 0, 0), (0.1, 0, 0)]]), np.ones((1, 4)))
    overlay = Overlay([strokes], Chart((0, 0), 0.05, np.ones((3, 3, 3))))
    marks = [Mark(Sign.RING, (0, 0), 0.01, theme.INK)]
    picture = Picture(things.stones, things.cord, marks, (0, things.stones[0]), overlay, things.hands)
    for quality, scenery in (("low", oak), ("low", glass), ("medium", oak), ("high", glass)):
        viewport = Viewport(host, quality)
        viewport.camera.jump(Viewpoint(distance=0.5, pitch_deg=20))
        viewport.show(scenery, picture)
        attribs += drawn_with(host)

    pixels = 0, 0, 20, 20
    items = [
        RoundedRect(pixels, theme.DARK, 4, theme.INK, 1),
        Line(pixels, "A", 16, False, theme.INK),
        Figure(pixels, ((0, 0), (9, 9)), 1, theme.INK),
        Backdrop(pixels, texture(np.zeros((1, 1, 4), np.uint8))),
    ]
    Painter(host).paint(items, SIZE)
    for scenery in (glass, replace(oak, seamless=(1, 1, 1))):
        renderer = TileRenderer(host, studio_graph(scenery, 0.2, coarseness=8, finest=1), SIZE, Finish())
        renderer.graph.show(things, optics)
        attribs += drawn_with(host)
        renderer.close()

    names = {made.shader.this: made.name for made in shaders._programs}
    missing = set()
    for attrib in attribs:
        shader = attrib.get_shader()
        for uniform in declared(shader.get_text(Shader.ST_vertex)) | declared(
            shader.get_text(Shader.ST_fragment)
        ):
            if not attrib.has_shader_input(uniform):
                missing.add((names[shader.this], uniform))
    assert missing == set()
    seen = {file for attrib in attribs for file in names[attrib.get_shader().this].split(" with ")}
    assert seen == {path.name for path in asset_folder("shaders").iterdir() if path.suffix != ".glsl"}
