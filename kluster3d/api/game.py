"""A game, as a program plays it."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from kluster3d.api.answers import DangerMap, Outcome, Stone, finite_metres, outcome_of, public_map
from kluster3d.api.opening import open_record
from kluster3d.files.disk import noting_reads
from kluster3d.files.opening import is_recording, new_record, refuse_other_suffix
from kluster3d.files.outputs import Outputs
from kluster3d.files.recordings import RecordingWriter
from kluster3d.files.toml_models import checked
from kluster3d.formats.scene import SCENE, Drag, Hover, Move, Place, Scene, Wait
from kluster3d.game.moves import with_moves
from kluster3d.game.report import report
from kluster3d.model.errors import BadInputError, IllegalMoveError
from kluster3d.model.furnishings import CordShape
from kluster3d.model.geometry import MM, Floats, Vec2, tilt_deg, vec2, vec3
from kluster3d.model.levels import Difficulty
from kluster3d.model.stance import Pole, Stance
from kluster3d.physics.state import magnetic_loads
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.difficulty import new_game_values
from kluster3d.stones.stances import orientation_of, side_tilts_deg
from kluster3d.tactics.danger import danger_map
from kluster3d.tactics.field import field_at
from kluster3d.tactics.judge import fault_chance
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position
from kluster3d.tactics.search import Search
from kluster3d.tactics.still_table import StillTable
from kluster3d.tactics.win_chance import win_chances

_MOST_BEST_MOVES = 100


class Game:
    """A table at rest, between moves. With no players it is a sandbox. Games share nothing that changes."""

    def __init__(
        self,
        players: Sequence[str] = ("Red", "Blue"),
        *,
        seed: int = 0,
        cord: CordShape = "circle",
        cord_length_mm: float | None = None,
        difficulty: Difficulty = "gentle",
    ) -> None:
        """Begin a game. By default the cord has the difficulty's length."""
        values = new_game_values(players, seed, difficulty, cord_length_mm)
        values["cord"]["shape"] = cord
        if not players:
            del values["game"]
        self._start(new_record(checked(values, Scene)))

    @staticmethod
    def from_scene(scene: Mapping[str, Any]) -> "Game":
        """Make a game from the tables and keys of a scene file, and play its moves."""
        with noting_reads() as inputs:
            record = new_record(checked(SCENE.upgraded(dict(scene)), Scene))
        game = game_at(with_moves(record, record.setup.scene.moves)[0])
        game._inputs = tuple(file.absolute() for file in inputs)
        return game

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game":
        """Open a scene and play its moves, or open a recording at its end."""
        with noting_reads() as inputs:
            game = game_at(open_record(Path(path))[0])
        if not is_recording(Path(path)):  # a recording may be gone on with
            game._inputs = tuple(file.absolute() for file in inputs)
        return game

    def _start(self, record: GameRecord) -> None:
        self._record = record
        self._inputs: tuple[Path, ...] = ()  # the files that a save must not replace
        self._undone_to = list(range(len(record.turns)))  # for each step back, the turns that it leaves

    @property
    def players(self) -> tuple[str, ...]:
        return self._record.setup.scene.game.players if self._record.setup.scene.game else ()

    @property
    def to_play(self) -> int | None:
        tally = self._record.end.tally
        return tally.to_play if tally and not tally.over else None

    @property
    def hand(self) -> tuple[int, ...]:
        """Gives the stones that may be played now."""
        return () if self.over else tuple(self._record.available)

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        return self._record.end.tally.hands if self._record.end.tally else ()

    @property
    def over(self) -> bool:
        return bool(self._record.end.tally and self._record.end.tally.over)

    @property
    def winner(self) -> int | None:
        return self._record.end.tally.first_winner if self._record.end.tally else None

    @property
    def winners(self) -> tuple[int, ...]:
        """Gives every seat that has won, in order."""
        tally = self._record.end.tally
        return tuple(sorted(tally.winners)) if tally else ()

    @property
    def stones(self) -> dict[int, Stone]:
        """Gives the stones on the table, by id."""
        poses = self._record.end.layout.stones
        loads = magnetic_loads(self._record.setup.stones, poses)
        return {
            stone: Stone(
                vec3(pose.position, 1 / MM), pose.orientation, tilt_deg(pose.orientation), *loads[stone]
            )
            for stone, pose in poses.items()
        }

    @property
    def cord_mm(self) -> tuple[Vec2, ...]:
        return tuple(vec2(joint, 1 / MM) for joint in self._record.end.layout.cord)

    def play(self, *moves: Move) -> Outcome:
        """Make one turn's moves, or some of them, and wait for rest. After an error nothing has changed."""
        if self.over:
            raise IllegalMoveError("the game is over")
        before = len(self._record.turns)
        mover = self.to_play
        self._record = with_moves(self._record, checked_moves(moves), one_turn=True)[0]
        self._undone_to.append(before)
        events = [event for turn in self._record.turns[before:] for event in turn.events]
        return outcome_of([event for event in events if event.player == mover])

    def undo(self) -> None:
        """Take back the last `play`, or the last turn of what was loaded."""
        if not self._undone_to:
            raise IllegalMoveError("there is nothing to undo")
        kept = self._undone_to.pop()
        record = self._record
        self._record = GameRecord(record.setup, record.turns[:kept], record.tracks[:kept])

    def copy(self) -> "Game":
        twin = game_at(self._record)
        twin._inputs = self._inputs
        twin._undone_to = self._undone_to.copy()
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def field_t(self, points_mm: ArrayLike) -> Floats:
        """Give the stones' field in tesla, at one point (x, y, z) outside them or an array of such."""
        points = finite_metres(points_mm)
        if points.shape[-1:] != (3,):
            raise BadInputError(f"each point needs x, y and z; these have the shape {points.shape}")
        return field_at(StillTable.of(self._record), points.reshape(-1, 3).copy()).reshape(points.shape)

    def side_tilts_deg(self, stone: int) -> list[float]:
        """Give the tilt at which a stone stands on each side that bears it. A move's `side` indexes this."""
        stones = self._record.setup.stones
        if stone not in range(len(stones)):
            raise BadInputError(f"there is no stone {stone!r:.60}: the ids run from 0 to {len(stones) - 1}")
        return side_tilts_deg(stones[stone].shape)

    def danger_map(
        self,
        stone: int | None = None,
        *,
        stance: Stance | None = None,
        pole: Pole = "north",
        yaw_deg: float = 0.0,
        tilt_deg: float = 0.0,
        side: int | None = None,
    ) -> DangerMap:
        """Map where a stone can be set down. By default it is the first in hand, and lies flat."""
        stone = next(iter(self.hand), None) if stone is None else stone
        if stone is None or stone not in self.hand:
            raise IllegalMoveError("no stone is left" if stone is None else f"stone {stone} is not in hand")
        values = {"stance": stance, "pole": pole, "yaw_deg": yaw_deg, "tilt_deg": tilt_deg, "side": side}
        if stance is None:
            del values["stance"]
        turned = checked(values, Place)
        held = self._record.setup.stones[stone]
        orientation = orientation_of(held.shape, turned.attitude)
        return public_map(danger_map(StillTable.of(self._record), held, orientation))

    def fault_chance(self, *moves: Move) -> float:
        """Give the chance that one turn's moves fault in an unsteady hand. It changes nothing."""
        if self.over:
            raise IllegalMoveError("the game is over")
        return fault_chance(self._record, checked_moves(moves))

    def win_chance(self) -> list[float]:
        """Give each seat's chance of winning from here, between players of equal and middling skill."""
        return win_chances(self._record)

    def best_moves(self, count: int = 1) -> list[list[Move]]:
        """Give up to so many different turns, the best first. Each is clean if it is played exactly."""
        if self.over:
            raise IllegalMoveError("the game is over")
        if count not in range(1, _MOST_BEST_MOVES + 1):
            raise BadInputError(
                f"count must be a whole number from 1 to {_MOST_BEST_MOVES}, not {count!r:.60}"
            )
        outlook = Outlook.of(Position.of(self._record))
        return [[*advice.moves] for advice in Search().best_turns(outlook, int(count))]

    def report(self) -> dict[str, Any]:
        """Give the report that `simulate --json` prints."""
        return report(self._record)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as a recording. A read-only file is refused."""
        refuse_other_suffix(Path(path))
        Outputs(self._inputs).claim(Path(path))
        RecordingWriter().save(self._record, Path(path))


def game_at(record: GameRecord) -> Game:
    game = Game.__new__(Game)
    game._start(record)
    return game


def record_of(game: Game) -> GameRecord:
    return game._record


def checked_moves(moves: object) -> list[Move]:
    given: list[Any] = list(moves) if isinstance(moves, list | tuple) else [moves]
    if not given or not all(isinstance(move, Place | Hover | Drag | Wait) for move in given):
        raise BadInputError(f"a move is a Place, Hover, Drag or Wait, not {moves!r:.60}")
    return list(checked({"moves": given}, Scene).moves)
