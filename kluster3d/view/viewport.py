"""Puts a table in a window or an offscreen buffer, at the resolution that the quality calls for."""

from math import inf, sqrt
from time import monotonic

from panda3d.core import DepthTestAttrib, DisplayRegion, GraphicsOutput, NodePath, SamplerState, Texture

from kluster3d.look.description import Scenery
from kluster3d.look.optics import Optics, Size
from kluster3d.model.display import Quality
from kluster3d.render.raster.camera import CameraNode
from kluster3d.render.raster.driver import CheckedDriver, texture_buffer
from kluster3d.render.raster.layers import BACKGROUND, EVERYTHING, FOREGROUND, KEPT_PICTURE, Layer, put_in
from kluster3d.render.raster.nodes import flat_layer, polygon_node
from kluster3d.render.raster.shaders import STUDIO, program
from kluster3d.view.camera import OrbitCamera
from kluster3d.view.table import Picture, TableView

_LOW_PIXELS = 1920 * 1080  # the most that low quality draws
_MOST_DOUBLED_PIXELS = 2560 * 1440  # of a window that high quality draws at twice its width and height
_MOVING_SCALE = 0.6  # of the width and the height, at which low quality draws while the camera travels
_PROOF_EVERY_S = 2.0  # a proof that the driver still draws waits for it, so not every frame has one


class Viewport:
    """Shows a table.

    While the camera is still, all that rests is drawn once and then copied. While it travels, everything must
    be drawn in every frame, so low quality then draws fewer pixels, which the motion hides.
    """

    def __init__(self, output: GraphicsOutput, quality: Quality) -> None:
        self._output = output
        self.quality = quality
        self.camera = OrbitCamera((output.get_x_size(), output.get_y_size()))
        self._driver = CheckedDriver(output, highest_tier=STUDIO - 1)
        self._proved_at_s = -inf
        self._scene = NodePath("viewport")
        self._eye = CameraNode(self._scene, EVERYTHING)
        self._background_eye = CameraNode(self._scene, BACKGROUND)
        self._region = output.make_display_region()
        self._coarse_region = output.make_display_region()
        self._coarse_region.set_active(False)
        self._copy = polygon_node(4)
        self._copy.reparent_to(self._scene)
        self._copy.set_shader(program("copy"))
        self._copy.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_always))
        self._copy.hide(EVERYTHING)
        put_in(self._copy, Layer.TABLE_TOP)
        self._scaled: GraphicsOutput | None = None
        self._coarse: GraphicsOutput | None = None
        self._background: GraphicsOutput | None = None
        self._table: TableView | None = None
        self._drawn_for: tuple[Size, Quality] | None = None
        self._drawn_from: Optics | None = None
        self._is_still = False
        self._is_kept = False
        self._is_coarse = False

    def show(self, scenery: Scenery, picture: Picture) -> bool:
        """Get ready to draw, and return whether the frame would differ from the last."""
        table = self._table_for(scenery)
        self.camera.size = self._output.get_x_size(), self._output.get_y_size()
        if self._drawn_for != (self.camera.size, self.quality):
            self._fit_output()
            self._drawn_for = self.camera.size, self.quality
            self._drawn_from = None
        optics = self.camera.optics
        was_coarse = self._is_coarse
        self._is_still = optics is self._drawn_from
        self._is_coarse = bool(self._coarse) and self.camera.is_travelling and not self._is_still
        self._region.set_active(not self._is_coarse)
        self._coarse_region.set_active(self._is_coarse)
        if self._coarse:
            self._coarse.get_display_region(1).set_active(self._is_coarse)  # region 0 is Panda's own
        if not self._is_still:
            self._drawn_from = optics
            self._is_kept = False
            for eye in (self._eye, self._background_eye):
                eye.aim(optics, optics.size)
        self._eye.see(FOREGROUND | KEPT_PICTURE if self._is_still else EVERYTHING)
        changed = table.show(picture, optics)
        if table.keep_what_rests(picture):
            self._is_kept = False
        return changed or self._is_coarse != was_coarse

    def draw(self, drawing: bool = True) -> None:
        """Have Panda read the window's events, and draw a frame if `drawing`.

        Raises:
            DrawingError: The driver did not draw what it was given.
        """
        self.set_active(drawing)
        if drawing and monotonic() - self._proved_at_s > _PROOF_EVERY_S:
            self._driver.draw_frame_with_proof()
            self._proved_at_s = monotonic()
        else:
            self._driver.draw_frame()

    def set_active(self, drawing: bool) -> None:
        """Say whether the next frame is drawn. A buffer goes on while its window rests, unless it is told."""
        self._output.set_active(drawing)
        if self._scaled:
            self._scaled.set_active(drawing and not self._is_coarse)
        if self._coarse:
            self._coarse.set_active(drawing and self._is_coarse)
        if self._background:
            keeping = drawing and self._is_still and not self._is_kept
            self._background.set_active(keeping)
            self._is_kept |= self._background.is_active()

    def _table_for(self, scenery: Scenery) -> TableView:
        table = self._table
        if table and table.scenery == scenery and table.quality == self.quality:
            return table
        if table:
            table.root.remove_node()
        self._table = TableView(scenery, self.quality)
        self._table.root.reparent_to(self._scene)
        self._drawn_from = None
        return self._table

    def _drawn_size(self) -> Size:
        """Return the table's size in pixels.

        High quality draws four samples a pixel, and low quality spares a software renderer a huge window.
        """
        width, height = (max(1, side) for side in self.camera.size)
        scale = 1.0
        if self.quality == "low":
            scale = min(1.0, sqrt(_LOW_PIXELS / (width * height)))
        elif self.quality == "high" and width * height <= _MOST_DOUBLED_PIXELS:
            scale = 2.0
        scale = min(scale, self._output.get_gsg().get_max_texture_dimension() / max(width, height))
        return max(1, round(width * scale)), max(1, round(height * scale))

    def _fit_output(self) -> None:
        """Make the buffers anew, for the present size and quality."""
        for buffer in (self._scaled, self._coarse, self._background):
            if buffer:
                self._output.get_engine().remove_window(buffer)
        size = self._drawn_size()
        self._background = self._background_buffer(size)
        if size == self.camera.size:
            self._scaled = None
            self._region.set_camera(self._eye.node)
        else:
            self._scaled = self._scaled_buffer(size, self._region)
        self._coarse = None
        if self.quality == "low":
            width, height = (max(1, round(side * _MOVING_SCALE)) for side in size)
            self._coarse = self._scaled_buffer((width, height), self._coarse_region)

    def _background_buffer(self, size: Size) -> GraphicsOutput:
        """Return a buffer for the kept picture, whose colours and depths `_copy` shows."""
        colours = Texture()
        depths = Texture()
        buffer = texture_buffer(self._output, size, self._output.get_sort() - 2, colours)
        buffer.add_render_texture(depths, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
        buffer.make_display_region().set_camera(self._background_eye.node)
        self._copy.set_shader_inputs(picture=colours, depths=depths)
        return buffer

    def _scaled_buffer(self, size: Size, region: DisplayRegion) -> GraphicsOutput:
        """Return a buffer for the table, whose picture is stretched over a region of the output."""
        colours = Texture()
        buffer = texture_buffer(self._output, size, self._output.get_sort() - 1, colours)
        buffer.make_display_region().set_camera(self._eye.node)
        colours.wrap_u = SamplerState.WM_clamp
        colours.wrap_v = SamplerState.WM_clamp
        card = polygon_node(4)
        card.set_shader(program("panel", kind=2))
        card.set_shader_inputs(picture=colours, window_size=(1, 1), box=(0, 0, 1, 1))
        card.reparent_to(flat_layer(region))
        return buffer
