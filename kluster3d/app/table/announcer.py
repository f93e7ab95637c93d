"""Says what a turn came to, once the stones have had their moment: a fault, a near miss, a last stone."""

from collections.abc import Sequence

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.table.banner import Banner
from kluster3d.formats.scene import GameSection
from kluster3d.look.description import Tint
from kluster3d.look.motion.table import TableMotion
from kluster3d.model.events import Event
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.history import Turn
from kluster3d.model.levels import level_of
from kluster3d.phrases.faults import fault_words
from kluster3d.phrases.names import shown_name
from kluster3d.phrases.remarks import Occasion, Remarks
from kluster3d.record.near_misses import near_miss_in
from kluster3d.text import decimal, tr
from kluster3d.view.camera import OrbitCamera
from kluster3d.view.marks import Mark, Sign

_QUIET_S = 0.15  # from the end of a fault to its words
_SHOWN_S = 3.6
_MARKED_S = 2.0
_FADE_S = 0.4
_COLLAPSE_FROM = 4  # stones


class Announcer:
    def __init__(self, game: GameSection | None, remarks: Remarks | None) -> None:
        """With no `remarks`, as in a replay, the computer players are silent."""
        self._game = game
        self._remarks = remarks
        self._faults: Sequence[Event] = ()
        self._rings: list[tuple[Vec2, float]] = []
        self._ring_tint: Tint = theme.ALARM
        self._banner: Banner | None = None
        self._age_s = _SHOWN_S

    @property
    def stones(self) -> set[int]:
        """Of a fault that is going on, or has only just ended."""
        return {stone for fault in self._faults for stone in fault.stones if self._age_s < _MARKED_S}

    @property
    def lit_stones(self) -> set[int]:
        return self.stones if self._age_s > _QUIET_S else set()

    def announce(self, faults: Sequence[Event], lost_stone: bool = False) -> None:
        """Call it for as long as the fault lasts. The words follow, and fade by themselves."""
        title, lines = fault_words(faults, self._game)
        lines[:0] = [_lost_stone_words()] * lost_stone
        self._faults = faults
        self._ring_tint = theme.ALARM
        self._show(Banner(title, lines, theme.ALARM, _SHOWN_S))

    def remark_on_fault(self, turn: Turn, lost_stone: bool) -> None:
        """Call it once the turn has ended, when it is known how far the fault went."""
        self.announce(turn.faults, lost_stone)
        seat = turn.faults[0].player
        if not self._game or seat is None or not self._banner or not (occasions := _occasions_of(turn)):
            return
        count = len(self._game.players)
        # A computer remarks on its own fault, and on a person's, the first that is not their partner does.
        after = [(seat + step) % count for step in range(count)]
        speakers = [own for own in after if level_of(self._game.players[own])]
        speakers = [own for own in speakers if own == seat or own not in self._game.team_of(seat)]
        if speakers:
            self._banner.lines += remark_of(
                self._remarks, self._game.players[speakers[0]], occasions[speakers[0] != seat]
            )

    def comment_on(self, turn: Turn, lost_stone: bool) -> None:
        """On a clean turn that has ended."""
        game = self._game
        tally = turn.end.tally
        miss = near_miss_in(turn)
        if not game or not tally or tally.over:
            return
        lines = [_lost_stone_words()] * lost_stone
        if miss:
            lines.append(tr("A stone moved {distance} mm, and stopped.", distance=decimal(miss.travel / MM)))
        if lines:
            lines += remark_of(self._remarks, game.players[turn.player or 0], "near miss")
            self._show(Banner(tr("Close!"), lines, theme.CAUTION, _SHOWN_S))
        elif len(tally.hands[tally.to_play]) == 1:
            words = tr("{name} has one stone left.", name=shown_name(game.players[tally.to_play]))
            self._show(Banner(tr("Last stone!"), [words], theme.player_tint(game, tally.to_play), _SHOWN_S))
        else:
            return
        self._faults = ()
        self._ring_tint = theme.CAUTION
        self._rings = [_ring_around([vec2(turn.end.layout.stones[miss.stone].position)])] if miss else []

    def dismiss(self) -> None:
        self._age_s = max(self._age_s, _MARKED_S)
        if self._banner:
            self._banner.dismiss()

    def clear(self) -> None:
        self._age_s = _SHOWN_S
        self._banner = None

    def update(self, motion: TableMotion, elapsed_s: float) -> None:
        if self._age_s == 0 and self._faults:
            spots = [
                [vec2(motion.shown.stones[s].position) for s in f.stones if motion.is_in_play(s)]
                for f in self._faults
            ]
            self._rings = [_ring_around(points) for points in spots if points] or self._rings
        self._age_s += min(max(elapsed_s, 1e-6), _QUIET_S)
        if self._banner:
            self._banner.left_s -= elapsed_s

    def marks(self) -> list[Mark]:
        tint = theme.faded(self._ring_tint, (_MARKED_S - self._age_s) / _FADE_S * (self._age_s > _QUIET_S))
        return [Mark(Sign.RING, at, radius, tint) for at, radius in self._rings if tint[3]]

    def draw(self, ui: Ui, camera: OrbitCamera, motion: TableMotion, cord: Floats) -> None:
        if self._banner and self._banner.left_s > 0 and self._age_s > _QUIET_S:
            self._banner.draw(ui, camera, (pose.position for pose in motion.shown.stones.values()), cord)

    def _show(self, banner: Banner) -> None:
        self._banner = banner
        self._age_s = 0.0


def remark_of(remarks: Remarks | None, player: str, occasion: Occasion) -> list[str]:
    """Return a line with what a player says, if they are a computer and have something to say."""
    level = level_of(player)
    words = remarks.make(level, occasion) if remarks and level else None
    return [tr("{name}: “{words}”", name=shown_name(player), words=words)] if words else []


def _occasions_of(turn: Turn) -> tuple[Occasion, Occasion] | None:
    """Return what a fault is to its maker and to the others. Nobody remarks on the timer."""
    if sum(len(kluster.stones) for kluster in turn.klusters) >= _COLLAPSE_FROM:
        return "own collapse", "other's collapse"
    if turn.klusters:
        return "own kluster", "other's kluster"
    return ("own out", "other's out") if turn.faults[0].kind == "out" else None


def _lost_stone_words() -> str:
    return tr("The field twisted the stone out of the fingers.")


def _ring_around(points: Sequence[Vec2]) -> tuple[Vec2, float]:
    middle = (np.min(points, axis=0) + np.max(points, axis=0)) / 2
    return vec2(middle), float(np.linalg.norm(points - middle, axis=1).max()) + 19 * MM
