"""The tutorial's lessons. Each brings in one control."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, dist
from typing import Any

import numpy as np

from kluster3d.app.table.footings import TABLETS
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.table.toolbar import Group
from kluster3d.formats.scene import Scene
from kluster3d.model.commands import CARRY_HEIGHT
from kluster3d.model.geometry import MM, tilt_deg
from kluster3d.model.history import Phase
from kluster3d.model.stance import Pole
from kluster3d.text import tr

Step = Callable[[LiveTable], bool]

_FELT = 0.03  # stone weights


@dataclass(frozen=True)
class Lesson:
    task: str
    moral: str
    steps: tuple[Step, ...]  # to be met in this order
    stones_mm: tuple[tuple[int, int], ...] = ()  # north up
    face: Pole | None = None  # with which the stone comes to hand
    controls: tuple[Group, ...] = ()
    in_hand: int = 3

    @property
    def scene(self) -> Scene:
        hand = range(len(self.stones_mm), len(self.stones_mm) + self.in_hand)
        game: dict[str, Any] = {"players": [tr("Learner")], "hands": [list(hand)], "solo_faults": "unlimited"}
        stones = [{"at_mm": at, "yaw_deg": 50 * index} for index, at in enumerate(self.stones_mm)]
        return Scene.model_validate(
            {"set": {"generator": TABLETS}, "game": game | {"grip": "real"}, "stones": stones}
        )


def lessons() -> list[Lesson]:
    one = ((0, 20),)
    ring = ((-70, 40), (0, 85), (70, 40), (-85, -45), (85, -45), (0, 10))
    return [
        Lesson(
            tr("Point inside the loop and click to set your stone down."),
            tr("That is a turn. The first player with an empty hand wins."),
            (_placed_cleanly,),
        ),
        Lesson(
            tr(
                "Now hold the button until the stone touches the table and the ring turns white. Then let go."
            ),
            tr("A click drops the stone. Near other stones, only this gentle way is safe."),
            (lambda table: table.placement.is_touching and bool(table.placement.doing), _placed_cleanly),
        ),
        Lesson(
            tr("Hold the button, and slide the stone slowly towards the other one until you feel it pull."),
            tr("The yellow marks show what your fingers would feel. The pull also draws your stone aside."),
            (lambda table: _pull(table) > _FELT,),
            one,
            "south",
        ),
        Lesson(
            tr("Feel the pull again. Keep holding, and lift the stone away: right-click, Backspace or B."),
            tr("Until you let go, you can always change your mind."),
            (lambda table: _pull(table) > _FELT, _is_lifted),
            one,
            "south",
        ),
        Lesson(
            tr("Flip the stone with the button below, and slide it towards the other one again."),
            tr("Like poles push each other away, so they can lie closer."),
            (lambda table: _pull(table) < -_FELT,),
            one,
            "south",
            ("face",),
        ),
        Lesson(
            tr("Slide on, slowly, and push the other stone along without touching it."),
            tr("That is how you make room. Too near, and it flips over and jumps."),
            (_pushed_a_stone,),
            one,
            "north",
            ("face",),
        ),
        Lesson(
            tr("Now go too close, and see what happens."),
            tr("Whoever makes a kluster takes all of its stones."),
            (lambda table: any(turn.klusters for turn in table.record.turns),),
            ((-26, 20), (26, 20), (0, 66)),
            "south",
            ("face",),
        ),
        Lesson(
            tr("Press on the cord and drag it to make room."),
            tr("The cord pushes stones too. A stone left outside it is yours to take."),
            (_dragged_the_cord,),
            ((-60, 20), (50, -30)),
            controls=("face",),
        ),
        Lesson(
            tr("Choose the stance Edge below, and stand a stone up. It takes a gentle, still hand."),
            tr("A standing stone reaches further sideways, and leaves the next player less room."),
            (_stood_a_stone,),
            controls=("face", "stance", "side"),
        ),
        Lesson(
            tr("This is your last stone. Find a safe place for it, and win."),
            tr("You are ready. Fetch some friends!"),
            (lambda table: table.frame.phase is Phase.OVER,),
            ring,
            controls=("face", "stance", "side"),
            in_hand=1,
        ),
    ]


def _placed_cleanly(table: LiveTable) -> bool:
    return any([event.kind for event in turn.events] == ["placed"] for turn in table.record.turns)


def _pull(table: LiveTable) -> float:
    """On a stone that is sliding, towards the one that the lesson laid. A push is negative."""
    load = table.frame.load
    snapshot = table.frame.snapshot
    if not load or snapshot.held is None or 0 not in snapshot.stones or not table.placement.is_touching:
        return 0.0
    x, y, _ = np.subtract(snapshot.stones[0].position, snapshot.stones[snapshot.held].position)
    return load.level * cos(load.heading - np.arctan2(y, x))


def _is_lifted(table: LiveTable) -> bool:
    snapshot = table.frame.snapshot
    if snapshot.held is None or table.record.turns:
        return False
    return snapshot.stones[snapshot.held].position[2] > CARRY_HEIGHT / 2


def _pushed_a_stone(table: LiveTable) -> bool:
    start = table.record.setup.start.layout.stones[0]
    now = table.frame.snapshot.stones.get(0)
    return bool(now and table.frame.snapshot.held != 0 and dist(start.position, now.position) > 8 * MM)


def _dragged_the_cord(table: LiveTable) -> bool:
    return bool(np.abs(table.frame.snapshot.cord - table.record.setup.start.layout.cord).max() > 15 * MM)


def _stood_a_stone(table: LiveTable) -> bool:
    return any(tilt_deg(pose.orientation) > 50 for pose in table.record.end.layout.stones.values())
