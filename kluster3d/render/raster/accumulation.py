"""Adds up passes, each from another point of the lens, the pixel and the shutter's time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import log2
from typing import Any

import numpy as np
from panda3d.core import BitMask32, ColorBlendAttrib, GraphicsOutput, NodePath, Texture

from kluster3d.look.optics import Optics, Size
from kluster3d.render.raster.camera import CameraNode
from kluster3d.render.raster.driver import CheckedDriver, DrawingError, texture_buffer
from kluster3d.render.raster.layers import BACKGROUND, EVERYTHING
from kluster3d.render.raster.nodes import flat_layer, polygon_node
from kluster3d.render.raster.scene_graph import SceneGraph
from kluster3d.render.raster.shaders import STUDIO, program
from kluster3d.render.tone_mapping import LinearImage

_PIXEL_SPREAD = 0.40  # pixels
_GOLDEN_TURN = 2.399963  # rad


@dataclass(frozen=True)
class Jitter:
    lens: complex = 0  # within the unit circle
    pixel: complex = 0
    gloss: complex = 0
    time: float = 0.5  # share of the shutter's


def jitters(count: int) -> list[Jitter]:
    """Return one jitter for each pass. Each of its parts covers its range evenly, in an order of its own."""
    if count == 1:
        return [Jitter()]
    shares = (np.arange(count) + 0.5) / count
    spiral = np.exp(1j * _GOLDEN_TURN * np.arange(count))
    bell = spiral * np.sqrt(-2 * np.log(1 - 0.97 * shares))
    disc = spiral * np.sqrt(shares)
    parts = (disc - disc.mean(), (bell - bell.mean()) * _PIXEL_SPREAD, bell, shares)
    random = np.random.default_rng(0)
    shuffled = [random.permutation(part).tolist() for part in parts]
    return [Jitter(*values) for values in zip(*shuffled, strict=True)]


class AccumulationBuffer:
    """Adds up the passes of one tile, on the context of `host`. A failing driver raises DrawingError."""

    def __init__(self, host: GraphicsOutput, graph: SceneGraph, size: Size) -> None:
        self.size = size
        self._engine = host.get_engine()
        self._graph = graph
        one_pass = Texture()
        self._sum = Texture()
        self._pass_buffer = texture_buffer(host, size, -2, one_pass, colour_bits=16)
        self._sum_buffer = texture_buffer(host, size, -1, self._sum, colour_bits=32, depth_bits=0)
        self._buffers = [self._pass_buffer, self._sum_buffer]
        for buffer in self._buffers:
            buffer.set_clear_color((0, 0, 0, 0))
            buffer.set_active(False)
        self._driver = CheckedDriver(host, STUDIO)
        self._top = NodePath("top")
        graph.root.instance_to(self._top)
        self._camera = CameraNode(self._top, EVERYTHING)
        self._pass_buffer.make_display_region().set_camera(self._camera.node)
        card = polygon_node(4)
        card.reparent_to(flat_layer(self._sum_buffer.make_display_region()))
        card.set_shader(program("copy", "one_pass", tier=STUDIO))
        card.set_shader_input("picture", one_pass)
        card.set_attrib(
            ColorBlendAttrib.make(ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one)
        )
        self._planned = 0
        self._passes = 0

    def begin(self, seen: BitMask32, planned: int) -> None:
        """Start a new sum, of that many passes over what a camera with the mask `seen` sees."""
        self._planned = planned
        self._passes = 0
        self._camera.see(seen)
        # The background alone is the shade on a backdrop, which is white where nothing falls.
        self._pass_buffer.set_clear_color((1, 1, 1, 1) if seen == BACKGROUND else (0, 0, 0, 0))

    def add_pass(self, optics: Optics, corner: tuple[int, int], jitter: Jitter) -> None:
        """Draw one more pass over the tile that has that top left corner."""
        self._aim(optics, corner, jitter)
        self._sum_buffer.set_clear_color_active(self._passes == 0)
        with self._drawing_only(self._buffers):
            self._driver.draw_frame()
        self._passes += 1

    def read(self) -> LinearImage:
        """Return the mean of the passes so far."""
        was_read = self._engine.extract_texture_data(self._sum, self._sum_buffer.get_gsg())
        with self._drawing_only([]):
            self._driver.draw_frame_with_proof()
        if not was_read:
            raise DrawingError("the graphics driver did not hand back the picture")
        image: Any = self._sum.get_ram_image()
        pixels = np.frombuffer(image, np.float32).reshape(self.size[1], self.size[0], 4)
        light: LinearImage = pixels[::-1, :, [2, 1, 0, 3]]
        light /= np.float32(self._passes)
        return light

    def close(self) -> None:
        self._driver.close()
        for buffer in self._buffers:
            self._engine.remove_window(buffer)

    def _aim(self, optics: Optics, corner: tuple[int, int], jitter: Jitter) -> None:
        x, y = np.add(corner, np.array(self.size) / 2) - np.array(optics.size) / 2
        self._camera.aim(optics, self.size, complex(x, -y) + jitter.pixel, jitter.lens * optics.aperture)
        gap = 1.5 * optics.aperture * optics.focal_length / optics.focus / self._planned**0.5
        sharpening = min(2.0, 0.4 * log2(self._planned))
        # Seen aslant, a rough table smears a mirror image mostly towards the eye.
        lean = complex(0.6 * jitter.gloss.real, 1.6 * jitter.gloss.imag) * complex(*optics.axes[0, :2])
        self._graph.eye[:] = list(self._camera.node.get_pos())
        self._graph.mirror_lean[:] = lean.real, lean.imag
        self._graph.lens[:] = optics.focus, gap, -sharpening, -0.3 * sharpening

    @contextmanager
    def _drawing_only(self, buffers: Sequence[GraphicsOutput]) -> Iterator[None]:
        """Rest every other output. Panda draws all that are active, but a window waits for its own frame."""
        others = [output for output in self._engine.windows if output.is_active()]
        _set_active(others, False)
        _set_active(buffers, True)
        try:
            yield
        finally:
            _set_active(buffers, False)
            _set_active(others, True)


def _set_active(outputs: Sequence[GraphicsOutput], active: bool) -> None:
    for output in outputs:
        output.set_active(active)
