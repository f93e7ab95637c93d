"""Reads a table from a photograph, and says how it took the scale, and what it doubts."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kluster3d.formats.scene import GAME_STONES
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM
from kluster3d.model.geometry import Floats, vec2
from kluster3d.model.loop import loop_length
from kluster3d.model.paper import PAPERS_MM, Paper
from kluster3d.model.tracing import Tracing
from kluster3d.scan.network import CELL_MM, Answers, answers_to, features
from kluster3d.scan.perspective import Perspective
from kluster3d.scan.sheet import perspective_of_corners, perspective_of_sheet
from kluster3d.scan.things import loop_in, stones_in
from kluster3d.text import tr

_FURTHEST_MM = 520  # from the picture's middle, beyond which no loop is sought
_WIDTHS_TRIED = 0.55, 0.85, 1.3  # of the picture, in lengths of the cord
_USUAL_WIDTH_MM = 500  # of a picture that gives no scale
_MARGIN_MM = 45  # round the loop
_SHOWN_PIXELS_A_MM = 2.5
_CORDS_AGREE_WITHIN = 0.04


@dataclass(frozen=True, eq=False)
class Reading:
    view: NDArray[np.uint8]  # the table from above, with its origin in the middle
    pixels_a_mm: float
    perspective: Perspective
    tracing: Tracing
    remarks: tuple[str, ...]
    problem: str | None = None  # why nothing was traced
    has_sheet: bool = False  # so that its scale is sure


def read_table(
    photo: Image.Image, paper: Paper | None, cord_mm: float | None, corners: Floats | None = None
) -> Reading:
    """Take the scale from that paper, or with none, from the cord's length in a view from straight above.

    A player may point out the sheet's `corners`, in pixels and in any order.
    """
    if not paper:
        assert cord_mm
        return _by_cord(photo, cord_mm)
    name = paper.capitalize()
    if corners is None:
        perspective = perspective_of_sheet(photo, PAPERS_MM[paper])
    else:
        perspective = perspective_of_corners(corners, photo.size, PAPERS_MM[paper])
    if not perspective:
        problem = tr(
            "No sheet of {paper} paper was found."
            " It must be white, lie flat on a darker table, and be wholly in view.",
            paper=name,
        )
        return _untraced(photo, Perspective.from_above(photo.size, _USUAL_WIDTH_MM), problem)
    perspective = perspective.upright()
    found = _answers(photo, perspective)
    cord = loop_in(found)
    if cord is None or not SHORTEST_CORD_MM <= loop_length(cord) <= LONGEST_CORD_MM:
        return _untraced(photo, perspective, _no_loop(), has_sheet=True)
    length_mm = loop_length(cord)
    remarks = [
        tr(
            "The scale is from a sheet of {paper} paper, by which the loop is {length:.0f} mm long.",
            paper=name,
            length=length_mm,
        )
    ]
    if cord_mm and abs(length_mm / cord_mm - 1) > _CORDS_AGREE_WITHIN:
        remarks.append(
            tr("That is not the {length:.0f} mm that you gave, so check the paper’s size.", length=cord_mm)
        )
    return replace(_traced(photo, perspective, found, cord, 1.0, remarks), has_sheet=True)


def _by_cord(photo: Image.Image, cord_mm: float) -> Reading:
    """The network needs the scale roughly, so the loop is sought at a few scales, and then at its own."""
    for share in _WIDTHS_TRIED:
        rough = Perspective.from_above(photo.size, share * cord_mm)
        if (cord := loop_in(_answers(photo, rough))) is None:
            continue
        perspective = rough.moved(np.zeros(2), scale=loop_length(cord) / cord_mm)
        found = _answers(photo, perspective)
        if (cord := loop_in(found)) is not None:
            remark = tr(
                "The scale is from a cord of {length:.0f} mm."
                " It holds only if the picture is from straight above.",
                length=cord_mm,
            )
            return _traced(photo, perspective, found, cord, cord_mm / loop_length(cord), [remark])
    return _untraced(photo, Perspective.from_above(photo.size, _USUAL_WIDTH_MM), _no_loop())


def _half_size_mm(perspective: Perspective) -> Floats:
    """Return how far the picture reaches from the origin, in whole cells."""
    corners = perspective.on_table(np.indices((2, 2), float).reshape(2, -1).T * perspective.size)
    return np.asarray(np.ceil(abs(corners).max(axis=0).clip(_MARGIN_MM, _FURTHEST_MM) / CELL_MM) * CELL_MM)


def _answers(photo: Image.Image, perspective: Perspective) -> Answers:
    return answers_to(features(perspective.view(photo, _half_size_mm(perspective), 1)))


def _traced(
    photo: Image.Image,
    perspective: Perspective,
    found: Answers,
    cord: Floats,
    scale: float,
    remarks: list[str],
) -> Reading:
    """Return the reading with the loop's middle for its origin, and all its lengths multiplied by `scale`."""
    middle = (cord.min(axis=0) + cord.max(axis=0)) / 2
    stones = [replace(stone, at_mm=vec2(stone.at_mm - middle, scale)) for stone in stones_in(found, cord)]
    cord = (cord - middle) * scale
    if len(stones) > GAME_STONES:
        remarks.append(tr("More things look like stones than a game has. The least likely are left out."))
    stones = stones[:GAME_STONES]
    half_size_mm = np.ceil(cord.max(axis=0) + _MARGIN_MM)
    centred = perspective.moved(middle, scale=1 / scale)
    view = centred.view(photo, half_size_mm, _SHOWN_PIXELS_A_MM)
    tracing = Tracing(tuple(map(vec2, cord)), tuple(stones))
    return Reading(view, _SHOWN_PIXELS_A_MM, centred, tracing, tuple(remarks))


def _untraced(photo: Image.Image, perspective: Perspective, problem: str, has_sheet: bool = False) -> Reading:
    pixels_a_mm = _SHOWN_PIXELS_A_MM * (0.6 if has_sheet else 1)
    view = perspective.view(photo, _half_size_mm(perspective), pixels_a_mm)
    return Reading(view, pixels_a_mm, perspective, Tracing(), (), problem, has_sheet)


def _no_loop() -> str:
    return tr("No closed loop of cord was found. All of it must be in view, with no hand over it.")
