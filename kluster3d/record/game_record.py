"""A record is a game as it was played: its set-up and its turns."""

import secrets
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kluster3d.formats.scene import Scene
from kluster3d.model.events import Event, in_order
from kluster3d.model.history import Checkpoint, Tally, Turn, UnfinishedTurn
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.table import Layout
from kluster3d.model.track import Track
from kluster3d.record.setup import Setup
from kluster3d.rules.turns import during_turn


@dataclass(frozen=True, eq=False)
class GameRecord:
    setup: Setup
    turns: Sequence[Turn] = ()
    tracks: Sequence[Track] = ()  # one for each turn
    # This is what was saved of the next turn before the program was killed. game/leaving.py plays it out.
    unfinished: UnfinishedTurn | None = None

    @property
    def end(self) -> Checkpoint:
        return self.turns[-1].end if self.turns else self.setup.start

    @property
    def available(self) -> Sequence[int]:
        """Return the stones that the next mover may take."""
        if tally := self.end.tally:
            return tally.hands[tally.to_play]
        return [stone for stone in range(len(self.setup.stones)) if stone not in self.end.layout.stones]

    def with_identity(self) -> "GameRecord":
        """Give the game a random identity, unless it has one or is over.

        A finished game that has none was played elsewhere, or has been counted without one.
        """
        tally = self.end.tally
        if self.setup.identity or (tally and tally.over):
            return self
        return replace(self, setup=replace(self.setup, identity=secrets.token_hex(16)))

    def sandbox_at(self, layout: Layout) -> "GameRecord":
        """Return a position with no players and no past, on the same table with the same stones."""
        played = self.setup.scene
        scene = Scene(set=played.set, table=played.table, cord=played.cord, stones=played.stones)
        return GameRecord(replace(self.setup, scene=scene, start=Checkpoint(0, layout, None), identity=None))

    def starting_at(self, start: Checkpoint) -> "GameRecord":
        """Return the same game from a checkpoint onwards, with no past and no turn timer."""
        scene = self.setup.scene
        untimed = scene.game.model_copy(update={"turn_seconds": None}) if scene.game else None
        scene = scene.model_copy(update={"game": untimed})
        return GameRecord(replace(self.setup, scene=scene, start=start, identity=None))

    def turn_at(self, time_s: float) -> int:
        """Return the number of turns that had ended by a time, which is the index of the turn going on."""
        return bisect_right(self.turns, time_s, key=lambda turn: turn.end.time_s)

    def snapshot_at(self, time_s: float) -> Snapshot:
        index = self.turn_at(time_s)
        if index < len(self.turns):
            return self.tracks[index].at(time_s)
        return Snapshot(time_s, self.end.layout.stones, None, np.reshape(self.end.layout.cord, (-1, 2)))

    def events_until(self, time_s: float) -> list[Event]:
        return in_order(event for turn in self.turns for event in turn.events if event.time_s <= time_s)

    def tally_at(self, time_s: float) -> Tally | None:
        index = self.turn_at(time_s)
        if index == len(self.turns):
            return self.end.tally
        turn = self.turns[index]
        if turn.start.tally is None:
            return None
        # A clump joins the hand when it is collected, not when it forms.
        snapshot = self.snapshot_at(time_s)
        lying = set(snapshot.stones) - {snapshot.held}
        events = (event for event in turn.events if event.time_s <= time_s)
        counted = (event for event in events if event.kind == "placed" or lying.isdisjoint(event.stones))
        return during_turn(turn.start.tally, counted)
