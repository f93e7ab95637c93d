"""The still life behind the menus."""

from functools import cache
from pathlib import Path

import numpy as np

from kluster3d.app.table.appearance import dressed
from kluster3d.files.scenes import read_scene
from kluster3d.files.settings import Settings
from kluster3d.formats.scene import Scene
from kluster3d.look.description import Scenery, StoneStyle
from kluster3d.look.hands.look import HandLook
from kluster3d.look.motion.still import holding_hand
from kluster3d.look.pouch import Pouch
from kluster3d.model.furnishings import Surface
from kluster3d.record.cord_outline import lay_cord
from kluster3d.record.setup import written_poses
from kluster3d.stones.mesh import Mesh
from kluster3d.stones.sets import StoneSet
from kluster3d.view.camera import Viewpoint
from kluster3d.view.table import Picture

VIEWPOINT = Viewpoint(-0.035, 0.0, 0.42, 0, 13)
_HELD = 4


def scenery(settings: Settings, surface: Surface, half_size: float = 0.42, pouch: bool = True) -> Scenery:
    return dressed(Scenery(_mesh_of, surface, half_size, Pouch((0.03, 0.215)) if pouch else None), settings)


@cache
def picture(hand: HandLook | None = None) -> Picture:
    poses = written_poses(_scene(), _stones())
    cord = np.array(lay_cord(_scene().cord)[0])
    styles = {stone: StoneStyle(pose) for stone, pose in poses.items()}
    if not hand:
        return Picture(styles, cord)
    return Picture(styles, cord, hands=[holding_hand(_mesh_of, poses, _HELD, cord, 0.0, hand)])


def _mesh_of(stone: int) -> Mesh:
    return _stones()[stone].shape


@cache
def _stones() -> StoneSet:
    return StoneSet(_scene().set)


@cache
def _scene() -> Scene:
    """It is not set up as a game's is, since the check for overlaps would add half a second to a launch."""
    return read_scene(Path(__file__).parents[3] / "scenes" / "menu.toml")
