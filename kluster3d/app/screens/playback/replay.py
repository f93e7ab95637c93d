"""Watching what has been played."""

from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.corner import Corner
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action, Menu
from kluster3d.app.screens.playback.analysis import Analysis
from kluster3d.app.screens.playback.coach_panel import ERROR_MARKS, draw_summary, draw_verdict
from kluster3d.app.screens.playback.summary import Summary
from kluster3d.app.shell import Shell
from kluster3d.app.table.aids.drawings import drag_strokes
from kluster3d.app.table.ghosts import ghost_of
from kluster3d.app.table.playback import Playback
from kluster3d.app.table.tags import draw_tag
from kluster3d.model.geometry import MM, vec2
from kluster3d.phrases.names import shown_name
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.findings import Remark
from kluster3d.text import tr
from kluster3d.view.marks import Mark, Sign
from kluster3d.view.table import Overlay

_COACH_WIDTH = 310
_ABOVE_TRANSPORT = 112
_drag_strokes = lru_cache(maxsize=1)(drag_strokes)  # The view redraws strokes that are new objects.
_STACKS_SHARE = (0.92, 0.66)  # of the window, so that the nearest stack stays above the transport


class ReplayScreen(Playback):
    def __init__(self, shell: Shell, record: GameRecord, coached: bool = False) -> None:
        super().__init__(shell, record)
        self.presenter.camera.stacks_share = _STACKS_SHARE
        self._coaching = coached
        self.playing = not coached
        self.analysis = Analysis(shell, record)
        self._better_shown: dict[int, int] = {}  # by turn, which of its better turns

    @property
    def _showing(self) -> int:
        """Which whole turn."""
        return self.analysis.turn_of(bisect_right(self.timeline.turn_starts, self.clock_s + 1e-6) - 1)

    def update(self, ui: Ui) -> None:
        self.overlay = Overlay()
        self.announces = not self._coaching
        if self._coaching:
            self._coach(ui)
        else:
            self.presenter.draw_players(ui)
        width = min(900, ui.width - 28)
        panel = Rect((ui.width - width) / 2, ui.height - 102, width, 92)
        ui.panel(panel, theme.GLASS)
        row = panel.inset(12, 10)._replace(height=32)
        self._mark_errors(ui, self.transport(ui, row))
        self._turn_steps(ui, row._replace(y=row.bottom + 8))
        self._corner(ui)
        self.run(ui)
        if self._coaching:
            self.presenter.camera.aim_beside((_coach_width(ui) + 14) / ui.width)

    def _corner(self, ui: Ui) -> None:
        record = self.record
        spans = self.analysis.spans
        corner = Corner(ui)
        if corner.button(tr("Back")) or ui.input.did(Menu.BACK):
            self.close()
        self.presenter.view_button(corner)
        if corner.button(tr("Coach"), self._coaching):
            self._coaching = not self._coaching
        if corner.button(tr("Try it")):
            layout = record.turns[spans[self._showing].start].start.layout if spans else None
            self.shell.router.open(routes.SandboxRoute(record, layout))
        if corner.button(tr("Photo")) or ui.input.did(Action.PHOTO):
            self.playing = False
            self.shell.router.open(self.presenter.photo_of(record))

    def _coach(self, ui: Ui) -> None:
        analysis = self.analysis
        showing = self._showing
        analysis.go_on(showing)
        if remark := analysis.remarks.get(showing):
            self._show_on_table(ui, remark, self._better_shown.get(showing, 0))
        panel = Rect(14, 14, _coach_width(ui), ui.height - 14 - _ABOVE_TRANSPORT)
        ui.panel(panel)
        inner = panel.inset(14, 12)
        top, clicked = draw_summary(ui, inner, analysis, showing)
        if analysis.spans:
            area = Rect(inner.x, top + 8, inner.width, inner.bottom - top - 88)
            self._better_shown[showing] = draw_verdict(ui, area, remark, self._better_shown.get(showing, 0))
        errors = analysis.errors
        button = Rect(inner.x, inner.bottom - 74, inner.width, 34)
        label = tr("Next mistake") if errors or analysis.share_done < 1 else tr("No mistakes")
        if ui.button(button, label, bool(errors), 15) and errors:
            clicked = next((turn for turn in errors if turn > showing), errors[0])
        if clicked is not None:
            self.playing = False
            self.seek(self.timeline.turn_starts[analysis.spans[clicked].start])
        retry, lessons = button._replace(y=button.y + 40).split(3, 2, gap=6)
        if ui.button(retry, tr("Retry this turn"), size=15) and analysis.spans:
            self.playing = False
            self.shell.router.open(
                routes.RetryRoute(self._start_of(showing), analysis.hand_error_in(showing))
            )
        if analysis.share_done == 1 and ui.button(lessons, tr("Lessons"), size=15):
            self.playing = False
            self.shell.router.push(Summary(self.shell, analysis))

    def _show_on_table(self, ui: Ui, remark: Remark, shown: int) -> None:
        _, tint = ERROR_MARKS.get(remark.grade, ("", theme.INK))
        marks = (
            [Mark(Sign.CROSS, vec2(remark.aimed[1].position), 13 * MM, tint, line=1.2 * MM)]
            if remark.aimed
            else []
        )
        for stone, at in remark.cause.spots.items() if remark.cause else ():
            if remark.cause and stone != remark.cause.played:
                draw_tag(ui, self.shell.viewport.camera, at, str(stone))
        better = remark.better_turns[shown] if remark.better_turns else None
        ghost = ghost_of(self.record.setup, better.place) if better else None
        strokes = [_drag_strokes(better.drags)] if better and better.drags else []
        self.overlay = Overlay(strokes, poles=True, marks=marks, advice=ghost)

    def _mark_errors(self, ui: Ui, track: Rect) -> None:
        for turn in self.analysis.errors:
            share = self.timeline.turn_starts[self.analysis.spans[turn].start] / max(
                self.timeline.length_s, 1e-3
            )
            tint = ERROR_MARKS[self.analysis.remarks[turn].grade][1]
            ui.box(Rect(track.x + share * track.width - 2, track.y - 2, 4, 10), tint, 2)

    def _start_of(self, turn: int) -> GameRecord:
        """With a person in every seat."""
        start = self.record.starting_at(self.record.turns[self.analysis.spans[turn].start].start)
        scene = start.setup.scene
        game = scene.game and scene.game.with_values(
            players=[shown_name(name) for name in scene.game.players]
        )
        return GameRecord(replace(start.setup, scene=scene.with_values(game=game)))

    def _turn_steps(self, ui: Ui, rect: Rect) -> None:
        starts = self.timeline.turn_starts
        number = bisect_right(starts, self.clock_s + 1e-6)
        earlier, caption, later = rect.split(1, 2, 1)
        if ui.button(earlier, "‹  " + tr("Previous turn"), size=15):
            self.seek(max((start for start in starts if start < self.clock_s - 0.5), default=0))
        if ui.button(later, tr("Next turn") + "  ›", size=15):
            self.seek(starts[number] if number < len(starts) else self.timeline.length_s)
        words = [tr("Turn {number} of {count}", number=number, count=len(starts))]
        if number and (ruling := self.record.turns[number - 1].ruling):
            words.append(
                {"stands": tr("the call stood"), "waived": tr("call waived"), "void": tr("made void")}[ruling]
            )
        ui.text(caption, "  ·  ".join(words), align=MIDDLE)


def _coach_width(ui: Ui) -> float:
    return min(_COACH_WIDTH, 0.4 * ui.width)
