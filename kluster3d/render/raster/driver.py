"""Asks the graphics driver for buffers and frames, and checks that it gave them.

Panda carries on when a shader does not compile, a buffer is poorer than was asked or the context is lost.
Each would leave a wrong picture, so each ends here in a `DrawingError`.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from panda3d.core import (
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsWindow,
    Notify,
    StringStream,
    Texture,
    WindowProperties,
)

from kluster3d.look.optics import Size
from kluster3d.model.errors import KlusterError
from kluster3d.render.raster.shaders import failed_programs
from kluster3d.runtime.system import graphics_advice

DEPTH_BITS = 24  # copy.frag's bias counts on this many

_LOST_CONTEXT = "the graphics driver has lost its context, as it does when it is reset"
# What Panda's log says, and what that means. Its other complaints leave the picture whole.
_CAUSES = {
    "GL error 0x507": _LOST_CONTEXT,
    "GL error 0x505": "the graphics driver is out of memory",
    "non-framebuffer-completeness": "the graphics driver cannot draw into a buffer that it gave",
}
_QUOTED_LINES = 2  # of a compiler's log
_WITNESS_SORT = -100  # it comes first, so that reading it does not wait for the rest of the frame


class DrawingError(KlusterError):
    """The graphics driver did not draw a picture."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"cannot draw: {cause}. {graphics_advice()}")
        self.cause = cause

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return DrawingError, (self.cause,)


def texture_buffer(
    host: GraphicsOutput,
    size: Size,
    sort: int,
    colours: Texture,
    colour_bits: Literal[8, 16, 32] = 8,
    depth_bits: int = DEPTH_BITS,
) -> GraphicsOutput:
    """Return a buffer on the context of `host` that draws into `colours`, in floats if over 8 bits."""
    buffer = _checked_buffer(host, size, sort, colour_bits, depth_bits)
    buffer.add_render_texture(colours, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_color)
    return buffer


def _checked_buffer(
    host: GraphicsOutput, size: Size, sort: int, colour_bits: int, depth_bits: int
) -> GraphicsOutput:
    wanted = FrameBufferProperties()
    wanted.rgb_color = True
    wanted.float_color = colour_bits > 8
    wanted.set_rgba_bits(colour_bits, colour_bits, colour_bits, colour_bits)
    wanted.depth_bits = depth_bits
    shape = WindowProperties()
    shape.set_size(size)
    kind = GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_refuse_parasite
    engine = host.get_engine()
    with _panda_log():  # a failure is told in our own words below
        buffer = engine.make_output(
            host.get_pipe(), "buffer", sort, wanted, shape, kind, host.get_gsg(), host
        )
    if buffer:
        fits = max(size) <= host.get_gsg().get_max_texture_dimension()
        if fits and buffer.get_fb_properties().subsumes(wanted):
            return buffer
        engine.remove_window(buffer)
    raise DrawingError(
        f"the graphics driver gave no buffer of {size[0]}x{size[1]} pixels"
        f" with {colour_bits} bits to a colour and {depth_bits} of depth"
    )


class CheckedDriver:
    """Draws frames on the context of `host`, with shaders up to `highest_tier`.

    A lost context reports nothing, and merely ignores what it is told. So the driver can be asked for
    proof: it must paint one pixel, the witness, in a new colour and hand it back.
    """

    def __init__(self, host: GraphicsOutput, highest_tier: int) -> None:
        self._host = host
        self._highest_tier = highest_tier
        self._witnessed = Texture()
        self._witness = _checked_buffer(host, (1, 1), _WITNESS_SORT, colour_bits=8, depth_bits=0)
        self._witness.add_render_texture(self._witnessed, GraphicsOutput.RTM_copy_ram)
        self._witness.set_clear_color_active(True)
        self._witness.set_active(False)
        self._proofs = 0

    def draw_frame(self) -> None:
        """Draw every active output."""
        with _panda_log() as stream:
            self._host.get_engine().render_frame()
        log = stream.get_data().decode(errors="replace")
        context = self._host.get_gsg()
        if failed := failed_programs(self._highest_tier):
            raise DrawingError(f"the graphics driver refused the shader {failed[0]}{_compiler_words(log)}")
        for words, cause in _CAUSES.items():
            if words in log:
                raise DrawingError(cause)
        if context and not (context.is_valid() and context.is_active()):  # a closed window has none
            raise DrawingError(_LOST_CONTEXT)
        if log:
            print(log, end="", file=sys.stderr)

    def draw_frame_with_proof(self) -> None:
        """Draw every active output, and prove that the context has lasted until now."""
        self._proofs += 1
        red = 1 + self._proofs % 254
        self._witness.set_clear_color((red / 255, 1, 0, 1))
        self._witnessed.clear_ram_image()
        self._witness.set_active(True)
        try:
            self.draw_frame()
        finally:
            self._witness.set_active(False)
        if self._witnessed.has_ram_image():
            is_alive = bytes(self._witnessed.get_ram_image_as("RGB")) == bytes((red, 255, 0))
        else:  # Panda skips the frames of a window that is hidden or is changing its size
            is_alive = isinstance(self._host, GraphicsWindow)
        if not is_alive:
            raise DrawingError(_LOST_CONTEXT)

    def close(self) -> None:
        self._host.get_engine().remove_window(self._witness)


@contextmanager
def _panda_log() -> Iterator[StringStream]:
    """Collect what Panda would print."""
    notify = Notify.ptr()
    usual = notify.get_ostream_ptr()
    stream = StringStream()
    notify.set_ostream_ptr(stream, False)
    try:
        yield stream
    finally:
        notify.set_ostream_ptr(usual, False)


def _compiler_words(log: str) -> str:
    """Return the first of the driver's own errors in Panda's log, in brackets, or nothing."""
    drivers_lines = [line for line in log.splitlines() if not line.startswith(":")]
    # Nvidia's log begins with headings, which say nothing of the cause.
    lines = [line.strip(" .") for line in drivers_lines if "error" in line.lower()]
    if not lines:
        return ""
    words = "; ".join(lines[:_QUOTED_LINES])
    return " (" + re.sub(r"\.\s+", "; ", words).replace("created-shader:", "line ") + ")"
