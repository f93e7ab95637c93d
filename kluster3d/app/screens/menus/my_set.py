"""A guide that measures the player's real set with a ruler."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from statistics import median

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.shapes import arrow, oblong
from kluster3d.app.gui.widgets import Focus, Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import MatchSet, WarmUp
from kluster3d.files.settings import traced_set
from kluster3d.formats.settings import Settings
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM
from kluster3d.model.snaps import FURTHEST_SNAP_MM, NEAREST_SNAP_MM, SimulatedSet
from kluster3d.phrases.own_set import agreement_words, thumb_words
from kluster3d.text import number_in, tr

_HEIGHT = 470
_PAIRS = 3
_TIPPING_MM = (20, 130)


@dataclass(frozen=True)
class _Measurement:
    """It is one page of the guide."""

    title: str
    words: str
    limits_mm: tuple[float, float]
    texts: list[str]  # as they are typed
    left_stone: tuple[float, float] | None = None  # its size in the picture, in points

    @property
    def values_mm(self) -> list[float] | None:
        """Gives the figures that are filled in, unless there is none, or one is wrong."""
        values = [number_in(text.lower().removesuffix("mm")) for text in self.texts if text.strip()]
        low, high = self.limits_mm
        right = [value for value in values if value is not None and low <= value <= high]
        return right if right and len(right) == len(values) else None


def choose_set(form: Form, settings: Settings, change: Callable[[bool], object]) -> None:
    if settings.remanence_t is not None:
        form.choice(
            tr("Play with"), {True: tr("My set"), False: tr("The usual set")}, settings.own_set, change
        )


class MySet(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        cord_mm = shell.settings.cord_length_mm
        self._pages = [
            _Measurement(
                tr("The cord"),
                tr("Pull the loop straight between two fingers, and measure it. Type twice that length."),
                (SHORTEST_CORD_MM, LONGEST_CORD_MM),
                [f"{cord_mm:g}" if cord_mm else ""],
            ),
            _Measurement(
                tr("Lying stones"),
                tr(
                    "Lay two stones flat beside a ruler, with the faces up that attract. Slide one slowly"
                    " at the other. Note how far apart their middles are when the other starts to move."
                    " Try three pairs."
                ),
                (NEAREST_SNAP_MM, FURTHEST_SNAP_MM),
                [""] * _PAIRS,
                (52, 22),
            ),
            _Measurement(
                tr("A standing stone"),
                tr(
                    "Stand a stone on its firmest side, with a broad face towards a lying one. Slide the"
                    " lying one slowly at it. Note how far apart their middles are when it falls."
                    " Try three pairs."
                ),
                _TIPPING_MM,
                [""] * _PAIRS,
                (22, 42),
            ),
        ]
        self._number = 0 if shell.settings.remanence_t is None else -1
        self._matched: Future[SimulatedSet] | None = None
        shell.engine.ask(WarmUp())

    def update(self, ui: Ui) -> None:
        if self._number < 0:
            self._show_set(ui)
        elif self._number < len(self._pages):
            self._ask(ui, self._pages[self._number])
        else:
            self._show_match(ui)

    def _show_set(self, ui: Ui) -> None:
        settings = self.shell.settings
        form = Form(ui, tr("My set"), 600)
        choose_set(form, settings, lambda is_own: self.shell.change_settings(own_set=is_own))
        form.note(tr("Games, drills, puzzles and the coach use the set that is chosen here."))
        for rule in thumb_words(settings.strength_t, settings.tipping_mm if settings.own_set else None):
            form.note(rule, theme.INK, readable=True)
        form.show(
            Button(tr("Measure again"), partial(self._turn_to, 0)), self.back_button(ui), least_height=_HEIGHT
        )

    def _ask(self, ui: Ui, page: _Measurement) -> None:
        form = Form(ui, f"{self._number + 1}/{len(self._pages)}  {page.title}", 600)
        form.note(page.words, theme.INK, 16)
        if page.left_stone:
            form.rows.append(FormRow(partial(_draw_pair, ui, page.left_stone), 84, 0))

        def fields(rect: Rect) -> None:
            for index, part in enumerate(rect.split(*[1] * _PAIRS)[: len(page.texts)]):
                page.texts[index] = ui.field(part, page.texts[index], 8)

        form.labelled(tr("Millimetres"), fields, len(page.texts))
        is_wrong = any(map(str.strip, page.texts)) and not page.values_mm
        low, high = page.limits_mm
        form.note(
            tr("From {low:.0f} to {high:.0f} mm.", low=low, high=high),
            theme.CAUTION if is_wrong else theme.FAINT,
        )
        onward = Button(
            tr("Next"), partial(self._turn_to, self._number + bool(page.values_mm)), bool(page.values_mm)
        )
        form.show(onward, self._back(ui), least_height=_HEIGHT)

    def _show_match(self, ui: Ui) -> None:
        assert self._matched
        form = Form(ui, tr("My set"), 600)
        buttons = [self._back(ui)]
        if not self._matched.done():
            form.note(tr("Trying your stones in the simulation…"), theme.INK, 16)
        elif failure := self._matched.exception():
            form.note(str(failure), theme.CAUTION, 16)
        else:
            matched = self._matched.result()
            lying_mm, standing_mm = (page.values_mm or [] for page in self._pages[1:])
            for sentence in agreement_words(lying_mm, standing_mm, matched):
                form.note(sentence, theme.INK, 16)
            buttons.insert(0, Button(tr("Use my set"), partial(self._use, matched), True))
        form.show(*buttons, least_height=_HEIGHT)

    def _back(self, ui: Ui) -> Button:
        if not self._number:
            return self.back_button(ui)
        back = Button(tr("Back"), partial(self._turn_to, self._number - 1))
        if ui.input.did(Menu.BACK):
            back.act()
        return back

    def _turn_to(self, number: int) -> None:
        self._number = number
        self.focus = Focus()
        if number == len(self._pages):
            snap_mm = median(self._pages[1].values_mm or [])
            self._matched = self.shell.engine.ask(
                MatchSet(snap_mm, traced_set(self.shell.settings).generator)
            )

    def _use(self, matched: SimulatedSet) -> None:
        (cord_mm,) = self._pages[0].values_mm or []
        self.shell.change_settings(
            own_set=True,
            remanence_t=matched.remanence_t,
            cord_length_mm=cord_mm,
            tipping_mm=median(self._pages[2].values_mm or []),
        )
        self._turn_to(-1)


def _draw_pair(ui: Ui, left_stone: tuple[float, float], rect: Rect) -> None:
    """Draw two stones from the side, with the distance that is asked for."""
    left = rect.x + rect.width / 2 - 60
    right = left + 120
    ground = rect.y + 48
    ui.box(Rect(left - 90, ground, 340, 2), theme.FAINT, 0)
    for x, (width, height) in ((left, left_stone), (right, (52, 22))):
        ui.figure(oblong((x, ground - height / 2), width, height, 0), theme.FAINT)
    ui.figure(arrow((right + 85, ground - 11), (right + 38, ground - 11)), theme.INK, 2)
    ui.figure(
        [(left, ground + 6), (left, ground + 16), (right, ground + 16), (right, ground + 6)], theme.ORANGE, 2
    )
    ui.text(Rect(left, ground + 18, 120, 18), "mm", 14, theme.ORANGE, MIDDLE)
