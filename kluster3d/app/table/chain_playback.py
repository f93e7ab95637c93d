"""Plays a kluster slowly. Each stone lights up as it joins, and the one that began it is marked."""

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.shell import Shell
from kluster3d.app.table.playback import Playback
from kluster3d.model.geometry import MM
from kluster3d.record.chain_reaction import chain_reaction_in
from kluster3d.record.game_record import GameRecord
from kluster3d.view.marks import Mark, Sign

_BEFORE_S = 0.35
_AFTER_S = 0.6  # held still, for the eye to find the place and to see the clump
_FLASH_S = 0.6
_PLACE_RADIUS = 15 * MM


class ChainPlayback(Playback):
    def __init__(self, shell: Shell, record: GameRecord, turn: int) -> None:
        super().__init__(shell, record, turn)
        self.announces = False
        self.chain = chain_reaction_in(record, turn)
        shares, self._record_times = self.chain.pacing(self.chain.start_s, self.chain.end_s)
        self._replay_times = shares * self.chain.replay_s
        self._joined_s = np.interp(list(self.chain.joined_s.values()), self._record_times, self._replay_times)
        self.restart()

    @property
    def has_ended(self) -> bool:
        return self._shown_s > self.chain.replay_s + _AFTER_S

    def restart(self) -> None:
        self._shown_s = -_BEFORE_S
        self.seek(self.timeline.clock_time(self.chain.start_s))

    def step(self, elapsed_s: float) -> float:
        self._shown_s += elapsed_s
        time_s = float(np.interp(self._shown_s, self._replay_times, self._record_times))
        return max(0.0, self.timeline.clock_time(time_s) - self.clock_s)

    def compose(self) -> None:
        chain = self.chain
        ages_s = (self._shown_s - self._joined_s).tolist()
        glows = {
            stone: theme.faded(theme.ALARM, round(1 - age_s / _FLASH_S, 1))
            for stone, age_s in zip(chain.joined_s, ages_s, strict=True)
            if age_s >= 0
        }
        marks = [
            Mark(
                Sign.DASHED,
                chain.came_from[stone],
                _PLACE_RADIUS,
                theme.faded(theme.INK, 0.45),
                line=0.4 * MM,
            )
            for stone in glows
            if stone != chain.began and stone in chain.came_from
        ]
        if chain.began in chain.came_from:
            marks.append(Mark(Sign.RING, chain.came_from[chain.began], _PLACE_RADIUS, theme.CAUTION))
        self.presenter.compose(marks, glows | {chain.began: theme.faded(theme.CAUTION, 0.6)})
