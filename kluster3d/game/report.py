"""The report that `simulate` prints. Its keys are public: add, never change."""

from typing import Any

from kluster3d.formats.reports import RUN_FORMAT
from kluster3d.model.geometry import MM, axes_of, vec3
from kluster3d.model.table import BEAT_S, CORD_RADIUS
from kluster3d.physics.state import magnetic_loads
from kluster3d.record.game_record import GameRecord


def report(record: GameRecord, until_s: float | None = None) -> dict[str, Any]:
    """The end of a record, or an earlier moment of it."""
    at_end = until_s is None or until_s >= record.end.time_s - BEAT_S / 2
    time_s = record.end.time_s if until_s is None or at_end else until_s
    snapshot = record.snapshot_at(time_s)
    tally = record.tally_at(time_s)
    stones = record.setup.stones
    loads = magnetic_loads(stones, snapshot.stones, snapshot.held)
    game = record.setup.scene.game
    ended = record.turn_at(time_s)
    moving_s = sum(turn.moving_s for turn in record.turns[:ended])
    at_rest = record.end.layout.settled
    if not at_end:
        moved_s, at_rest = record.tracks[ended].motion_until(time_s)
        moving_s += moved_s
    return {
        "format": RUN_FORMAT,
        "time_s": _seconds(time_s),
        "moving_s": _seconds(moving_s),
        "at_rest": at_rest,
        "stones": [
            {
                "id": stone,
                "position_mm": list(vec3(pose.position, 1 / MM)),
                "quaternion_xyzw": list(pose.orientation),
                "mass_g": stones[stone].shape.mass * 1000,
                "moment_am2": list(vec3(axes_of(pose.orientation)[2], stones[stone].moment)),
                "remanence_t": stones[stone].remanence_t,
                "force_n": list(loads[stone][0]),
                "torque_nm": list(loads[stone][1]),
            }
            for stone, pose in sorted(snapshot.stones.items())
            if stone != snapshot.held
        ],
        "cord_mm": [[x, y, CORD_RADIUS / MM] for x, y in (snapshot.cord / MM).tolist()],
        "events": [
            {"time_s": _seconds(e.time_s), "kind": e.kind, "player": e.player, "stones": list(e.stones)}
            for e in record.events_until(time_s)
        ],
        "players": game and list(game.players),
        "hands": tally and [list(hand) for hand in tally.hands],
        "faults": tally and list(tally.faults),
        "to_play": tally.to_play if tally and not tally.over else None,
        "winner": tally and tally.first_winner,
        "winners": tally and sorted(tally.winners),
        "over": tally and tally.over,
        **({"places": list(tally.places)} if tally and game and game.play_on else {}),
    }


def _seconds(time_s: float) -> float:
    return round(float(time_s), 6)
