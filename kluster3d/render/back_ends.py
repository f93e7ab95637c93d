"""Lists the back ends, and chooses the one that a shot asks for. No other module tells them apart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from kluster3d.formats.shot import LARGEST_SIDE, Output
from kluster3d.render.renderer import Assignment, Renderer

Medium = Literal["still", "film", "model"]


@dataclass(frozen=True)
class BackEnd:
    """Says what a renderer can do, without importing its libraries, which are slow to load or absent."""

    open: Callable[[Assignment], Renderer[Any]]
    media: tuple[Medium, ...]
    switch: str | None = None  # the key of a shot's [output] that asks for it, which is also a flag
    still_passes: int = 1
    largest_side: int = LARGEST_SIDE  # in pixels
    packages: tuple[str, ...] = ()  # that it needs beyond those of a plain installation
    extra: str = ""  # the extra that installs those

    @property
    def flag(self) -> str:
        return f"--{self.switch}".replace("_", "-")


def _rasteriser(assignment: Assignment) -> Renderer[Any]:
    from kluster3d.render.raster.rasteriser import Rasteriser

    return Rasteriser(assignment)


def _path_tracer(assignment: Assignment) -> Renderer[Any]:
    from kluster3d.render.path_tracer import PathTracer

    return PathTracer(assignment)


def _gltf_writer(assignment: Assignment) -> Renderer[Any]:
    from kluster3d.render.gltf.export import GltfWriter

    return GltfWriter(assignment)


RASTERISER = BackEnd(_rasteriser, media=("still", "film"), still_passes=40)
GLTF = BackEnd(_gltf_writer, media=("model",))
PATH_TRACER = BackEnd(
    _path_tracer,
    media=("still",),
    switch="path_trace",
    still_passes=64,
    largest_side=4096,
    packages=("mitsuba", "pyoidn"),
    extra="photo",
)
BACK_ENDS = (RASTERISER, GLTF, PATH_TRACER)


def back_end_for(output: Output, medium: Medium) -> BackEnd:
    """Return the back end whose switch is on, or else the first that makes that medium."""
    for back_end in BACK_ENDS:
        if back_end.switch and getattr(output, back_end.switch):
            return back_end
    return next(back_end for back_end in BACK_ENDS if medium in back_end.media)
