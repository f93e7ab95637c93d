"""What the studio asks of a renderer, whichever back end it belongs to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from kluster3d.look.description import Arrangement, Scenery
from kluster3d.look.optics import Optics, Size
from kluster3d.render.tone_mapping import Finish, Pixels

Product_co = TypeVar("Product_co", covariant=True)  # a picture's pixels, or the bytes of a model's file

# Gives the things and the camera at a share, from 0 to 1, of a span of time. For a picture the span is
# that in which the shutter is open, and for a model it is the whole film.
Moment = Callable[[float], tuple[Arrangement, Optics]]
Progress = Callable[[float], None]  # is told the share of the work that is done


@dataclass(frozen=True)
class Assignment:
    """Holds what stays the same for all that one renderer makes."""

    scenery: Scenery
    size: Size
    finish: Finish
    bits: int  # of each channel of a picture
    passes: int  # for each pixel of a picture
    reach: float  # how far from the table's middle anything will lie, in metres
    film: bool  # the pictures are frames, so each may be coarser than a still
    draft: bool
    key_times: tuple[float, ...]  # of a model's animation, in seconds
    frozen: bool  # only the camera moves
    with_room: bool  # a model holds the room as well; a picture always shows it


class Shelf(Protocol):
    """Keeps the finished pieces of a large picture, so that an interrupted job can go on from them."""

    def load(self, piece: int) -> Pixels | None:
        """Return the piece of that number, if an earlier try at the same picture kept it."""

    def keep(self, piece: int, pixels: Pixels) -> None:
        """Keep a piece under its number."""


class Renderer(Protocol[Product_co]):
    """Makes pictures, or a model, for one assignment."""

    def render(
        self, moment: Moment, progress: Progress, shelf: Shelf | None = None
    ) -> Callable[[], Product_co]:
        """Do the drawing, and return a function that gives the product.

        That function does what work is left. Any thread may call it, so that one frame is finished while
        the next is drawn. A renderer that does not work in pieces ignores the shelf.
        """

    def close(self) -> None:
        """Free what the renderer holds, such as its graphics buffers."""
