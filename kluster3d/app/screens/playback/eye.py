"""A quick round with no aids, and then the simulation's answer."""

import secrets
from dataclasses import replace
from functools import partial
from math import dist

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.corner import Corner
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.input.state import LEFT_BUTTON
from kluster3d.app.shell import Shell
from kluster3d.app.table.card import SHARE_BELOW_CARD, show_card
from kluster3d.app.table.playback import Playback
from kluster3d.app.table.tags import draw_tag_on
from kluster3d.engine.queries import MakeEyeRound
from kluster3d.files.progress import change_learner
from kluster3d.look.description import Tint
from kluster3d.model.geometry import MM, vec2
from kluster3d.phrases.practice import eye_questions
from kluster3d.practice.ratings import after_try
from kluster3d.tactics.findings import EyeKind, EyeRound
from kluster3d.text import tr
from kluster3d.view.marks import Mark, Sign
from kluster3d.view.table import Overlay

_LETTERS = "ABC"
_CLICKED_WITHIN = 22 * MM
_LETTERS_ROOM = 30 * MM  # No round has a spot so near a stone.


def any_round(kind: EyeKind) -> MakeEyeRound:
    return MakeEyeRound(kind, secrets.randbelow(10**9))


class EyeScreen(Playback):
    """With no choice made it asks, and with one it plays what follows."""

    def __init__(
        self, shell: Shell, asked: EyeRound, onward: routes.EyeRoute, chosen: int | None = None
    ) -> None:
        super().__init__(
            shell, asked.start if chosen is None else asked.plays[chosen % len(asked.plays)], hands=False
        )
        self.asked = asked
        self._onward = onward
        self._chosen = chosen
        self.playing = chosen is not None
        self.announces = False
        self.speed = 0.5
        self.presenter.camera.share = SHARE_BELOW_CARD
        tints = [self._tint(index) for index in range(len(asked.spots))]
        marks = [
            Mark(Sign.RING, vec2(spot.position), 12 * MM, tint)
            for spot, tint in zip(asked.spots, tints, strict=True)
        ]
        self.overlay = Overlay(poles=chosen is not None, marks=marks)

    def update(self, ui: Ui) -> None:
        asked = self.asked
        (title, question) = eye_questions()[self.asked.kind]
        labels = [tr("No"), tr("Yes")] if asked.kind == "snap" else list(_LETTERS)
        if self._onward.run:
            title += "  ·  " + tr("{count} in a row", count=self._onward.run)
        if self._chosen is None:
            buttons = [
                Button(f"   {label}   ", partial(self._answer, index)) for index, label in enumerate(labels)
            ]
            show_card(ui, title, question, False, buttons)
        else:
            is_right = self._chosen == asked.answer
            words = (tr("Right!") if is_right else tr("Not so.")) + " " + self._explanation()
            show_card(
                ui,
                title,
                words,
                is_right,
                [Button(tr("Next"), partial(self.shell.router.open, self._onward), True)],
            )
        if asked.kind != "snap":
            self._draw_letters(ui)
        corner = Corner(ui)
        if corner.button(tr("Back")) or ui.input.did(Menu.BACK):
            self.close()
        self.presenter.view_button(corner)
        if self._chosen is None and self.is_on_top and (clicked := self._clicked_spot(ui)) is not None:
            self._answer(clicked)
        self.run(ui)

    def _draw_letters(self, ui: Ui) -> None:
        """Names each ring, unless the stone that is played has come to it."""
        stones = [pose.position[:2] for pose in self.presenter.snapshot.stones.values()]
        for index, spot in enumerate(self.asked.spots):
            at = vec2(spot.position)
            if all(dist(at, stone) > _LETTERS_ROOM for stone in stones):
                draw_tag_on(ui, self.shell.viewport.camera, at, _LETTERS[index], self._tint(index))

    def _clicked_spot(self, ui: Ui) -> int | None:
        if (
            self.asked.kind == "snap"
            or ui.covered
            or LEFT_BUTTON not in ui.input.pressed
            or not ui.input.pointer
        ):
            return None
        point = self.shell.viewport.camera.point_under(ui.input.pointer)
        near = (dist(spot.position[:2], point) < _CLICKED_WITHIN for spot in self.asked.spots)
        return next((index for index, is_near in enumerate(near) if is_near), None)

    def _tint(self, spot: int) -> Tint:
        if self._chosen is None or self.asked.kind == "snap":
            return theme.INK
        return (
            theme.SAFE if spot == self.asked.answer else theme.ALARM if spot == self._chosen else theme.FAINT
        )

    def _explanation(self) -> str:
        asked = self.asked
        spot = asked.spots[0 if asked.kind == "snap" else asked.answer]
        lying = asked.start.end.layout.stones.values()
        distance = round(min(dist(spot.position[:2], pose.position[:2]) for pose in lying) / MM)
        if asked.kind == "pole":
            return tr(
                "A pole is the middle of a broad face, and this one points at {letter}.",
                letter=_LETTERS[asked.answer],
            )
        if asked.kind == "gap":
            values = {"letter": _LETTERS[asked.answer], "distance": distance}
            return tr(
                "Only {letter} is safe with either face up. It is {distance} mm from a stone.", **values
            )
        if asked.answer:
            return tr("At {distance} mm from a stone, it snaps with either face up.", distance=distance)
        return tr("At {distance} mm from a stone, it is safe with either face up.", distance=distance)

    def _answer(self, chosen: int) -> None:
        is_right = chosen == self.asked.answer
        with self.shell.saving():
            change_learner(partial(after_try, skill=self.asked.kind, solved=is_right))
        self.close()
        onward = replace(self._onward, run=(self._onward.run + 1) * is_right)
        self.shell.router.push(EyeScreen(self.shell, self.asked, onward, chosen))
