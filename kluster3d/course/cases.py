"""What a claim is tested on."""

from dataclasses import dataclass
from functools import cached_property

from kluster3d.course.goals import solves
from kluster3d.formats.drill import Task
from kluster3d.formats.scene import Move, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.position import Position


@dataclass(frozen=True, eq=False)
class Case:
    """A case is one of a drill's positions, laid and at rest."""

    task: Task
    start: GameRecord

    @cached_property
    def position(self) -> Position:
        return Position.of(self.start)

    @property
    def place(self) -> Place:
        """Gives the solution's last placement, with its stone named."""
        last = next((move for move in reversed(self.task.solution) if isinstance(move, Place)), Place())
        return last if last.stone is not None else last.with_values(stone=self.start.available[0])

    def is_solved_by(self, *moves: Move) -> bool:
        return solves(moves, self.task.goal, self.start)

    def is_solved_with(self, **changes: object) -> bool:
        """Tell whether the solution still solves it, with its last move changed."""
        return self.is_solved_by(*self.task.solution[:-1], self.place.with_values(**changes))

    def after_solution(self) -> Position | None:
        trial = try_move(self.start, self.task.solution)
        return Position.of(trial.record) if trial and trial.clean else None
