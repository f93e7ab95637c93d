"""A see-through stone, where a move would put it or did."""

from kluster3d.app.gui import theme
from kluster3d.formats.scene import Place
from kluster3d.look.description import StoneStyle, Tint
from kluster3d.model.geometry import MM, Pose, vec2
from kluster3d.record.setup import Setup
from kluster3d.stones.stances import resting_pose


def ghost_of(setup: Setup, move: Place, stone: int = 0) -> tuple[int, StoneStyle]:
    """In green. `stone` stands in if the move names none."""
    stone = stone if move.stone is None else move.stone
    return ghost_at(
        (stone, resting_pose(setup.stones[stone].shape, move.attitude, vec2(move.at_mm, MM))), theme.SAFE
    )


def ghost_at(aimed: tuple[int, Pose], tint: Tint) -> tuple[int, StoneStyle]:
    return aimed[0], StoneStyle(aimed[1], tint, 0.7)
