"""What is photographed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from kluster3d.files.recordings import read_recording
from kluster3d.formats.shot import BuiltInGenerator
from kluster3d.look.cord import knot_spheres
from kluster3d.look.description import Arrangement, StoneStyle
from kluster3d.look.motion.shown import Shown
from kluster3d.look.paperware import Paperware
from kluster3d.look.pouch import Pouch
from kluster3d.model.geometry import MM, Floats, Pose
from kluster3d.model.snapshot import Snapshot
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.shape import Stone

_SCENES = Path(__file__).parents[1] / "scenes"
_STILL_LIFES = {2: "still-life-beans.kluster", 3: "still-life.kluster"}  # by generator
_KNOT_REACH = 10 * MM  # of its loose ends
_FALLEN = -10 * MM  # the camera does not follow a stone off the table


@dataclass(frozen=True, eq=False)
class Subject:
    stones: Sequence[Stone]
    snapshot: Snapshot
    pouch: Pouch | None = None
    shown: Shown | None = None  # with hands: those, and the stones in them and in the stacks too
    paperware: tuple[Paperware, ...] = ()
    cord_lifts: Floats | None = None  # of each joint, where the cord lies over itself

    @property
    def poses(self) -> dict[int, Pose]:
        return {stone: pose for stone, pose in self.snapshot.stones.items() if pose.position[2] > _FALLEN}

    @property
    def centres(self) -> Floats:
        return np.reshape([pose.position for pose in self.poses.values()], (-1, 3))

    @property
    def props(self) -> Floats:
        """Points on the pouch, the box and the booklet."""
        pouch = [part.solid.vertices for part in self.pouch.parts(0)] if self.pouch else []
        return np.vstack([np.zeros((0, 3)), *pouch, *(thing.corners for thing in self.paperware)])

    @property
    def outline(self) -> Floats:
        """Points on all that lies on the table."""
        cord = self.snapshot.cord
        hulls = [pose.carry(self.stones[s].shape.hull) for s, pose in self.poses.items()]
        return np.vstack([self.props, np.pad(cord, ((0, 0), (0, 1))), knot_spheres(cord)[0], *hulls])

    @property
    def footprint(self) -> shapely.Geometry:
        """The ground that its things cover. That includes all within the cord."""
        cord = self.snapshot.cord
        poses = self.shown.stones if self.shown else self.poses
        things = [pose.carry(self.stones[stone].shape.hull) for stone, pose in poses.items()]
        things += [thing.corners for thing in self.paperware]
        things += [part.solid.vertices for part in self.pouch.parts(0)] if self.pouch else []
        hulls = [shapely.MultiPoint(points[:, :2]).convex_hull for points in (*things, cord)]
        knot = shapely.MultiPoint(knot_spheres(cord)[0][:, :2]).buffer(_KNOT_REACH)
        return shapely.union_all([*hulls, knot])

    @property
    def reach(self) -> float:
        """How far from the middle its things lie."""
        centres = self.arrangement.centres
        shadow = max([0.015, *(thing.corners[:, 2].max() for thing in self.paperware)])
        spots = np.vstack(
            [self.snapshot.cord, centres[centres[:, 2] > _FALLEN, :2], abs(self.props[:, :2]) + shadow]
        )
        return float(np.abs(spots).max(initial=0.05))

    @property
    def arrangement(self) -> Arrangement:
        shown = self.shown or Shown(self.snapshot.stones)
        cord = self.snapshot.cord
        styles = {stone: StoneStyle(pose) for stone, pose in shown.stones.items()}
        lifted = cord if self.cord_lifts is None else np.column_stack([cord, self.cord_lifts])
        return Arrangement(styles, lifted, shown.hands)


def still_life(generator: BuiltInGenerator = 3) -> GameRecord:
    """Return a game late on. It ends with a kluster, so that it serves for films too."""
    return read_recording(_SCENES / _STILL_LIFES[generator])
