"""Setting up a cup."""

import random
from functools import partial

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.bracket import bracket_row, pairing_words
from kluster3d.app.gui.canvas import LEFT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.invitation import Arrivals, draw_invitation, invite_button, person_or_phone
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import LayTable, PrepareStones
from kluster3d.files.settings import fresh_scene
from kluster3d.formats.scene import FEWEST_ENTRANTS, LONGEST_NAME, MOST_ENTRANTS, CupSection, EventSection
from kluster3d.model.levels import BOT_PREFIX, Level
from kluster3d.phrases.names import level_names, shown_name
from kluster3d.rules.cup import players_of
from kluster3d.text import tr

_WIDTH = 600


class NewCup(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._count = 4
        self._names = [""] * MOST_ENTRANTS
        self._levels: list[Level | None] = [None] * MOST_ENTRANTS
        self._is_crowded = True
        self._arrivals = Arrivals(shell)
        self._fresh = fresh_scene(shell.settings)
        shell.engine.ask(PrepareStones(self._fresh))

    def update(self, ui: Ui) -> None:
        for name in self._arrivals.newcomers():
            self._enter(name)
        form = Form(ui, tr("Cup"), _WIDTH, LEFT)
        counts = {count: str(count) for count in range(FEWEST_ENTRANTS, MOST_ENTRANTS + 1)}
        form.choice(tr("Players"), counts, self._count, partial(setattr, self, "_count"))
        form.rows += [
            FormRow(partial(self._entrant, ui, number), controls=2) for number in range(self._count)
        ]
        form.switch(tr("Crowded start"), self._is_crowded, partial(setattr, self, "_is_crowded"))
        people = [name.casefold() for name in self._entrants if not name.startswith(BOT_PREFIX)]
        has_twins = len(set(people)) < len(people)
        if has_twins:
            form.note(tr("Two people have the same name."), theme.CAUTION)
        start = Button(tr("Start"), bool if has_twins else self._start, not has_twins)
        form.show(self.back_button(ui), invite_button(self.shell), start, least_height=560)
        draw_invitation(ui, self.shell)

    @property
    def _entrants(self) -> list[str]:
        return [
            BOT_PREFIX + level if level else name.strip() or tr("Player {number}", number=number + 1)
            for number, (name, level) in enumerate(
                zip(self._names[: self._count], self._levels, strict=False)
            )
        ]

    def _enter(self, name: str) -> None:
        """A phone takes the first place that is free, unless its name is there already."""
        free = [
            number for number in range(MOST_ENTRANTS) if not (self._names[number] or self._levels[number])
        ]
        if free and name.casefold() not in map(str.casefold, self._entrants):
            self._names[free[0]] = name
            self._count = max(self._count, free[0] + 1)

    def _entrant(self, ui: Ui, number: int, rect: Rect) -> None:
        name, kind = rect.split(3, 2)
        if self._levels[number]:
            ui.stop(name)
            ui.text(name.inset(10), shown_name(self._entrants[number]), tint=theme.FAINT)
        else:
            self._names[number] = ui.field(
                name, self._names[number], LONGEST_NAME, tr("Player {number}", number=number + 1)
            )
        kinds: dict[Level | None, str] = {None: person_or_phone(self.shell, self._names[number])}
        self._levels[number] = ui.choice(kind, kinds | level_names(), self._levels[number])

    def _start(self) -> None:
        cup = CupSection(entrants=tuple(random.sample(self._entrants, self._count)))
        assert self._fresh.game
        game = self._fresh.game.with_values(players=players_of(cup))
        scene = self._fresh.with_values(game=game, event=EventSection(crowded=self._is_crowded, cup=cup))
        self.shell.router.push(_Draw(self.shell, cup, routes.GameRoute(LayTable(scene))))


class _Draw(Screen):
    def __init__(self, shell: Shell, cup: CupSection, first_game: routes.GameRoute) -> None:
        super().__init__(shell)
        self._cup = cup
        self._first_game = first_game

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("The draw"), _WIDTH)
        form.rows.append(bracket_row(ui, self._cup.entrants, ()))
        form.button(pairing_words(self._cup), partial(self.shell.router.open, self._first_game), primary=True)
        form.show(self.back_button(ui))
