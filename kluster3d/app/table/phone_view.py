"""What phones are told of a game. Nothing here gives a stone's poles, or how it is turned in space."""

from math import atan2

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.table.placement import Target
from kluster3d.app.table.pointer_marks import FELT_BELOW, felt_upwards
from kluster3d.look.description import Tint
from kluster3d.model.geometry import MM
from kluster3d.model.history import Phase
from kluster3d.model.snapshot import Snapshot
from kluster3d.party.party import News, Party
from kluster3d.party.pictures import outline_of, stone_picture, table_json
from kluster3d.phrases.names import shown_name
from kluster3d.sound.mood import strain_share
from kluster3d.view.camera import OrbitCamera


class PhoneView:
    def __init__(self, table: LiveTable, camera: OrbitCamera) -> None:
        self._camera = camera
        self._table = table
        self._setup = table.record.setup
        self._drawn: tuple[Snapshot, str] | None = None

    def table(self) -> str:
        snapshot = self._table.frame.snapshot
        if not self._drawn or not _lie_alike(snapshot, self._drawn[0]):
            self._drawn = snapshot, table_json(self._setup, snapshot)
        return self._drawn[1]

    def common(self, party: Party) -> News:
        frame = self._table.frame
        game = self._setup.scene.game
        tally = frame.tally
        assert game
        assert tally
        held = frame.snapshot.held
        right = self._camera.goal.optics(self._camera.size).axes[0]  # A phone is turned as the big screen is.
        turns = self._table.record.turns
        faults = frame.faults or (
            turns[-1].faults if turns and self._table.presenter.announcer.stones else ()
        )
        return {
            "screen": "over" if frame.phase is Phase.OVER else "table",
            "players": [
                {
                    "name": shown_name(name),
                    "colour": _css(theme.player_tint(game, seat)),
                    "stones": len(tally.hands[seat]),
                }
                for seat, name in enumerate(game.players)
            ],
            "turned": round(atan2(right[1], right[0]), 2),
            "mover": tally.to_play,
            "seconds": None if frame.seconds_left is None else round(frame.seconds_left),
            "held": None
            if held is None
            else stone_picture(self._setup.stones[held].shape, frame.snapshot.stones[held]),
            "shivering": [[round(far / MM) for far in pose.position[:2]] for pose in frame.rocking.values()],
            "fault": {"kind": faults[0].kind, "seat": faults[0].player} if faults else None,
            "winners": sorted(tally.winners),
            "bestCallers": party.calls.best(self._setup.identity)[0] if tally.over else [],
        }

    def hand(self, is_feeling: bool) -> News | None:
        """Return what only the mover is told, which is all that fingers would feel."""
        placement = self._table.placement
        frame = self._table.frame
        if frame.phase is not Phase.PLAYING or placement.stone is None or placement.landing:
            return None
        stones = self._setup.stones
        held = frame.snapshot.held
        load = (
            frame.load if held is not None and frame.snapshot.stones[held].position[2] < FELT_BELOW else None
        )
        pinch = frame.pinched_at
        return {
            "stones": [
                {"id": stone, "outline": outline_of(stones[stone].shape)} for stone in placement.by_size
            ],
            "chosen": placement.stone,
            "ghost": stone_picture(stones[placement.stone].shape, placement.resting()),
            "fits": placement.target() is Target.TABLE,
            "isLowered": placement.doing is Target.TABLE,
            "touches": placement.is_touching,
            "grip": placement.grip,
            "isFeeling": is_feeling or placement.is_feeling,
            "pinch": [round(far / MM, 1) for far in pinch] if pinch else None,
            "pull": [round(load.heading, 2), round(load.level, 3)] if load else None,
            "upwards": felt_upwards(load),
            "strain": round(strain_share(load.total), 2) if load else 0,
        }


def _lie_alike(one: Snapshot, other: Snapshot) -> bool:
    lying = (
        {stone: pose for stone, pose in each.stones.items() if stone != each.held} for each in (one, other)
    )
    return next(lying) == next(lying) and np.array_equal(one.cord, other.cord)


def _css(tint: Tint) -> str:
    return "#" + bytes(round(255 * part) for part in tint[:3]).hex()
