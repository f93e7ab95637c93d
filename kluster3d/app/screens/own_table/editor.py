"""The editor of a position. Nothing moves in it, since no physics runs."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Self

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import RIGHT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import LEFT_BUTTON, RIGHT_BUTTON
from kluster3d.app.screen import Screen
from kluster3d.app.screens.own_table.edits import Edits, Opponents
from kluster3d.app.screens.own_table.forms import KeepForm, SeatingForm, play_on
from kluster3d.app.screens.own_table.tools import CordTool, EditorTool, RulerTool, SheetTool, StoneTool
from kluster3d.app.screens.own_table.top_view import TopView
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import CounselOnTracing
from kluster3d.files.settings import traced_set
from kluster3d.formats.scene import DEFAULT_CORD_MM
from kluster3d.look.description import Tint
from kluster3d.model.furnishings import SHORTEST_CORD_MM
from kluster3d.model.geometry import Floats, Vec2
from kluster3d.model.stance import Pole
from kluster3d.model.tracing import TracedStone
from kluster3d.phrases.practice import set_words
from kluster3d.record.game_record import GameRecord
from kluster3d.record.tracings import problem_with, tracing_of
from kluster3d.render.raster.textures import texture
from kluster3d.tactics.findings import Counsel
from kluster3d.tactics.words import counsel_words
from kluster3d.text import tr

if TYPE_CHECKING:
    from kluster3d.scan.reading import Reading

_PANEL = 372
_MARGIN = 16
_SPARE_MM = 45  # round the loop
_CORD_MM = Span(SHORTEST_CORD_MM + 5, 1500, 5)
_STONE_MM = Span(16, 26, 1)
_TURN_DEG = Span(-90, 90, 5)


@dataclass(frozen=True, eq=False)
class ReadPhoto:
    reading: "Reading"
    cord_mm: float | None  # as the player gave it
    read_again: Callable[[Floats], object] | None  # with the pixels of the sheet's corners


class EditorScreen(Screen):
    def __init__(self, shell: Shell, edits: Edits, photo: ReadPhoto | None = None) -> None:
        super().__init__(shell)
        self.edits = edits
        self.photo = photo
        self._picture = texture(photo.reading.view[::-1, :, [0, 1, 2, 0]]) if photo else None
        self._tools: dict[EditorTool, str] = {
            StoneTool(edits): tr("Stones"),
            CordTool(edits, self._after_drawing): tr("Cord"),
            RulerTool(edits): tr("Ruler"),
        }
        if photo and photo.read_again:
            self._tools[SheetTool(edits, self._read_with_corners)] = tr("Sheet")
        self._tool = list(self._tools)[
            0 if edits.tracing.cord_mm else -1 if photo and photo.read_again else 1
        ]
        self._is_pressed = False
        self._half_size_mm = self._wanted_half_size_mm()
        self._asked: tuple[CounselOnTracing, Future[Counsel]] | None = None
        self.view: TopView | None = None

    @classmethod
    def of(cls, shell: Shell, record: GameRecord) -> Self:
        """Open the start of a scene, with its hands if it has any."""
        tally = record.setup.start.tally
        seating = Opponents()
        if tally and len(tally.hands) > 1:
            seating = Opponents(len(tally.hands), tuple(map(len, tally.hands)), tally.to_play)
        return cls(shell, Edits(tracing_of(record.setup), seating))

    def appear(self) -> None:
        self.shell.last_own_table = self

    def update(self, ui: Ui) -> None:
        edits = self.edits
        if not ui.input.is_down(LEFT_BUTTON):
            edits.remember()
            self._half_size_mm = self._wanted_half_size_mm()
        area = Rect(0, 0, ui.width - _PANEL - _MARGIN, ui.height).inset(_MARGIN, _MARGIN)
        self.view = view = TopView(ui, area, self._half_size_mm)
        view.draw_ground(self._picture, self._wanted_half_size_mm())
        counsel = self.counsel
        view.draw_tracing(edits.tracing, edits.chosen, bool(self.photo), counsel.restless if counsel else ())
        if counsel and counsel.advice and counsel.stone:
            view.draw_advice(counsel.advice, counsel.stone)
        self._tool.draw(view)
        self._draw_panel(ui)
        self._follow_pointer(ui, view)
        if ui.input.did(Action.UNDO):
            edits.undo()

    @property
    def counsel(self) -> Counsel | None:
        """Gives the coach's answer, for as long as the position is the one that was asked about."""
        answer = self._answer
        return answer.result() if answer and answer.done() and not answer.exception() else None

    @property
    def _answer(self) -> Future[Counsel] | None:
        return self._asked[1] if self._asked and self._asked[0] == self._question() else None

    def _question(self) -> CounselOnTracing:
        return CounselOnTracing(self.edits.tracing, traced_set(self.shell.settings), self.edits.game)

    def _analyse(self) -> None:
        self.edits.chosen = None
        if not self._answer:
            self._asked = self._question(), self.shell.engine.ask(self._question())

    def _wanted_half_size_mm(self) -> Floats:
        if self.photo:
            reading = self.photo.reading
            return np.asarray(
                np.divide(reading.view.shape[1::-1], 2 * reading.pixels_a_mm / self.edits.picture_scale)
            )
        tracing = self.edits.tracing
        points = np.reshape([*tracing.cord_mm, *(stone.at_mm for stone in tracing.stones)], (-1, 2))
        # It goes in steps, so that small changes leave the view as it is.
        return np.full(2, (abs(points).max(initial=100) // _SPARE_MM + 2) * _SPARE_MM)

    def _follow_pointer(self, ui: Ui, view: TopView) -> None:
        user = ui.input
        if ui.pointer and view.area.holds(ui.pointer):
            at = view.millimetres(ui.pointer)
            if LEFT_BUTTON in user.pressed:
                self._is_pressed = True
                self._tool.press(at)
            elif self._is_pressed:
                self._tool.drag(at)
            elif RIGHT_BUTTON in user.pressed and (stone := self.edits.stone_at(at)) is not None:
                self.edits.chosen = stone
                self.edits.put_chosen(None)
        if self._is_pressed and not user.is_down(LEFT_BUTTON):
            self._is_pressed = False
            self._tool.release()

    def _after_drawing(self) -> None:
        if self.photo and not self.photo.reading.has_sheet:
            self.edits.rescale(self.photo.cord_mm or self.shell.settings.cord_length_mm or DEFAULT_CORD_MM)

    def _read_with_corners(self, corners_mm: list[Vec2]) -> None:
        assert self.photo
        assert self.photo.read_again
        self.photo.read_again(
            self.photo.reading.perspective.pixels(np.divide(corners_mm, self.edits.picture_scale))
        )

    def _draw_panel(self, ui: Ui) -> None:
        edits = self.edits
        form = Form(ui, tr("Your own table"), _PANEL, RIGHT)

        def tools(rect: Rect) -> None:
            if (tool := ui.choice(rect, self._tools, self._tool)) is not self._tool:
                self._tool = tool
                self._is_pressed = False
                edits.chosen = None

        form.rows.append(FormRow(tools))
        sizes = " + ".join(map(str, edits.seating.sizes(len(edits.tracing.stones))))
        mover = edits.seating.names()[edits.seating.to_move]
        seating = partial(self.shell.router.push, SeatingForm(self.shell, edits))
        form.buttons(Button(tr("In hand: {sizes}  ·  To move: {name}", sizes=sizes, name=mover), seating))
        problem = problem_with(edits.tracing, edits.game)
        if not problem:
            keep = partial(self.shell.router.push, KeepForm(self.shell, edits))
            playing = partial(play_on, self.shell, edits)
            form.buttons(
                Button(tr("Analyse"), self._analyse, True),
                Button(tr("Play on"), playing),
                Button(tr("Keep"), keep),
            )
        else:
            form.rows.append(FormRow(lambda _: None, controls=0))  # so that nothing below jumps
        if edits.chosen is not None:
            _stone_rows(form, edits, edits.tracing.stones[edits.chosen])
        else:
            form.note(
                self._tool.trouble or self._tool.help(),
                theme.CAUTION if self._tool.trouble else theme.FAINT,
                14,
            )
            self._cord_row(form)
        for words, tint in self._notes(problem):
            form.note(words, tint, 14, readable=True)
        form.show(Button(tr("Undo"), edits.undo), self.back_button(ui), least_height=ui.height)

    def _cord_row(self, form: Form) -> None:
        length_mm = self.edits.cord_length_mm
        if length_mm and not (self.photo and self.photo.reading.has_sheet):
            change = self.edits.rescale if self.photo else self.edits.resize_cord
            form.slider(tr("Cord"), length_mm, _CORD_MM, f"{length_mm:.0f} mm", change)

    def _notes(self, problem: str | None) -> Iterator[tuple[str, Tint]]:
        reading = self.photo.reading if self.photo else None
        if reading and reading.problem and not self.edits.tracing.cord_mm:
            yield reading.problem, theme.CAUTION
        if problem:
            yield problem, theme.CAUTION
        elif answer := self._answer:
            if not answer.done():
                yield tr("The coach is thinking…"), theme.INK
            elif failure := answer.exception():
                yield str(failure), theme.CAUTION
            else:
                yield counsel_words(answer.result()), theme.SAFE if answer.result().advice else theme.CAUTION
        if any(stone.is_doubtful for stone in self.edits.tracing.stones):
            yield tr("A stone with a “?” was unclear in the picture. Check it."), theme.CAUTION
        if reading and self.edits.chosen is None:
            if reading.has_sheet:
                yield " ".join(reading.remarks), theme.FAINT
            else:
                yield (
                    tr("The scale is from the cord’s length, so the picture must be from straight above."),
                    theme.FAINT,
                )
        yield set_words(self.shell.settings.strength_t), theme.FAINT


def _stone_rows(form: Form, edits: Edits, stone: TracedStone) -> None:
    poles: dict[Pole | None, str] = {None: tr("Unknown"), "north": "N", "south": "S"}
    put = edits.put_chosen
    stances = {False: tr("Lying"), True: tr("Standing")}
    form.choice(
        tr("Stone"), stances, stone.is_standing, lambda stands: put(replace(stone, is_standing=stands))
    )
    form.choice(tr("Pole"), poles, stone.pole, lambda pole: put(replace(stone, pole=pole)))
    form.slider(
        tr("Turn"),
        stone.angle_deg,
        _TURN_DEG,
        f"{stone.angle_deg:.0f}°",
        lambda angle: put(replace(stone, angle_deg=angle)),
    )
    form.slider(
        tr("Length"),
        stone.length_mm,
        _STONE_MM,
        f"{stone.length_mm:.0f} mm",
        lambda length: put(replace(stone, length_mm=length)),
    )

    def done() -> None:
        put(stone)
        edits.chosen = None

    form.buttons(Button(tr("It is right"), done), Button(tr("Remove"), partial(put, None)))
