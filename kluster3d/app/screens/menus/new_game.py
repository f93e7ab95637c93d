"""Setting up a game, with the table behind showing what is chosen."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import LEFT, MIDDLE, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.invitation import Arrivals, draw_invitation, invite_button, person_or_phone
from kluster3d.app.router import TableInView
from kluster3d.app.screen import Screen
from kluster3d.app.screens.menus import background
from kluster3d.app.screens.menus.draft import GameDraft, WhoStarts, colour_names
from kluster3d.app.screens.menus.draw_cord import DrawCord
from kluster3d.app.screens.menus.my_set import choose_set
from kluster3d.app.screens.menus.own_stones import OwnStonesScreen
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import LayTable, PrepareStones
from kluster3d.files.meshes.options import MESH_SUFFIXES
from kluster3d.files.settings import fresh_scene
from kluster3d.formats.scene import GAME_STONES, LONGEST_NAME, MOST_PLAYERS, CordSection
from kluster3d.model.errors import BadInputError
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM
from kluster3d.model.geometry import MM, Floats
from kluster3d.model.levels import Difficulty, Level
from kluster3d.model.table import table_half_size
from kluster3d.phrases.names import difficulty_names, level_names, shown_name, surface_names
from kluster3d.record.cord_outline import lay_cord, length_mm, reshaped, resized
from kluster3d.stones.shape import Shape
from kluster3d.text import tr, trn
from kluster3d.view.camera import Viewpoint
from kluster3d.view.table import Picture

_WIDTH = 640


class NewGame(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.draft = GameDraft.as_last_time(shell.settings)
        self._fresh = fresh_scene(shell.settings)
        shell.engine.ask(PrepareStones(self.draft.scene(self._fresh)))
        self._page = "players"
        self._arrivals = Arrivals(shell)
        self._own_stones = dict[Path, Shape]()
        self.focus.index = 99  # the last control: Start

    def table_view(self) -> TableInView:
        cord = _outline(self.draft.cord)
        half_size = round(2 * table_half_size(float(np.abs(cord).max())), 1)  # the view is off-centre
        inside = float(np.linalg.norm(cord, axis=1).min()) - 15 * MM
        stones = {
            k: style
            for k, style in background.picture().stones.items()
            if np.hypot(*style.pose.position[:2]) < inside
        }
        return background.scenery(
            self.shell.settings, self.draft.table.surface, half_size, pouch=False
        ), Picture(stones, cord)

    def update(self, ui: Ui) -> None:
        for name in self._arrivals.newcomers():
            self.draft.seat_guest(name, self._arrivals.names)
        form = Form(ui, tr("New game"), _WIDTH, LEFT)
        pages = {"players": self._players, "table": self._table, "rules": self._rules}
        titles = {"players": tr("Players"), "table": tr("Table"), "rules": tr("House rules")}
        form.rows.append(
            FormRow(
                lambda rect: setattr(
                    self, "_page", ui.choice(rect._replace(height=40), titles, self._page, 17)
                ),
                48,
            )
        )
        pages[self._page](ui, form)
        start = Button(tr("Start"), self._start, primary=True)
        form.show(self.back_button(ui), invite_button(self.shell), start, least_height=560)
        draw_invitation(ui, self.shell)
        self._frame_loop(ui)

    def _players(self, ui: Ui, form: Form) -> None:
        draft = self.draft
        count = len(self.draft.hand_sizes)
        form.choice(tr("Difficulty"), difficulty_names(), draft.difficulty, self._choose_difficulty)
        form.choice(tr("Players"), {n: str(n) for n in range(1, MOST_PLAYERS + 1)}, count, draft.seat_players)
        form.rows += [
            FormRow(partial(self._player, ui, seat), controls=3 + (count > 1)) for seat in range(count)
        ]
        if people := [seat for seat in range(count) if not draft.levels[seat]]:
            form.labelled(tr("Grip"), partial(self._grips, ui, people), len(people))
        if count == MOST_PLAYERS:
            teams = {False: tr("Off"), True: "▲ ◆  –  ■ ◉"}
            form.choice(tr("Teams"), teams, draft.has_teams, partial(setattr, draft, "has_teams"))
        choose_set(form, self.shell.settings, self._choose_set)
        if count > 1:
            ways: dict[WhoStarts, str] = {
                "youngest": tr("The youngest"),
                "magnet": tr("Last to touch a magnet"),
                "random": tr("A random draw"),
            }
            form.choice(tr("Who starts?"), ways, draft.who_starts, partial(setattr, draft, "who_starts"))
            if draft.who_starts != "random":
                form.choice(
                    tr("Who is that?"),
                    dict(enumerate(map(shown_name, draft.players))),
                    draft.first,
                    partial(setattr, draft, "first"),
                )
        form.note(
            tr(
                "A real grip gives under the field, and lets go when you do."
                " A steady one sets every stone down for you."
            ),
            size=14,
        )

    def _choose_set(self, is_own: bool) -> None:
        self.shell.change_settings(own_set=is_own)
        self._fresh = fresh_scene(self.shell.settings)
        self.draft.own_cord_mm = self.shell.settings.own_cord_mm
        self._choose_difficulty(self.draft.difficulty)

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self.draft.choose_difficulty(difficulty)
        self.shell.engine.ask(PrepareStones(self.draft.scene(self._fresh)))

    def _grips(self, ui: Ui, people: list[int], rect: Rect) -> None:
        draft = self.draft
        names = {"real": tr("Real"), "steady": tr("Steady")}
        for seat, part in zip(people, rect.split(*[1] * len(people), gap=4), strict=True):
            grip = draft.grip_of(seat)
            symbol = theme.PLAYER_SYMBOLS[seat]
            if ui.button(part, f"{symbol} {names[grip]}", size=15):
                draft.choose_grip(seat, "steady" if grip == "real" else "real")

    def _player(self, ui: Ui, seat: int, rect: Rect) -> None:
        draft = self.draft
        count = len(self.draft.hand_sizes)
        symbol, name, kind, colour, hand = rect.split(18, 120, 180, 108, 134)
        ui.text(symbol, theme.PLAYER_SYMBOLS[seat], 20, theme.PLAYER_COLOURS[draft.colours[seat]], MIDDLE)
        if draft.levels[seat]:
            ui.stop(name)
            ui.text(name.inset(10), shown_name(draft.players[seat]), tint=theme.FAINT)
        elif (typed := ui.field(name, draft.names[seat], LONGEST_NAME, tr("Name"))) != draft.names[seat]:
            draft.names[seat] = typed
            draft.typed_seats.add(seat)
        kinds: dict[Level | None, str] = {None: person_or_phone(self.shell, draft.names[seat])}
        draft.levels[seat] = ui.choice(kind, kinds | level_names(), draft.levels[seat])
        draft.paint(seat, ui.choice(colour, colour_names(), draft.colours[seat]))
        if count > 1 and draft.is_crowded:
            ui.stop(hand)
        elif count > 1:
            sizes = {
                size: trn("{count} stone", "{count} stones", size)
                for size in range(1, GAME_STONES - count + 2)
            }
            draft.resize_hand(seat, ui.choice(hand, sizes, draft.hand_sizes[seat]))

    def _table(self, ui: Ui, form: Form) -> None:
        cord = self.draft.cord
        form.switch(tr("Crowded start"), self.draft.is_crowded, partial(setattr, self.draft, "is_crowded"))
        form.choice(tr("Surface"), surface_names(), self.draft.table.surface, self._set("table", "surface"))
        shapes = {"circle": tr("Round"), "oval": tr("Oval"), "wavy": tr("Wavy")} | (
            {"drawn": tr("Drawn")} if cord.points_mm else {}
        )
        form.choice(tr("Cord"), shapes, "drawn" if cord.points_mm else cord.shape, self._shape_cord)
        length = round(length_mm(cord))
        span = Span(SHORTEST_CORD_MM, LONGEST_CORD_MM, 50)
        form.slider(tr("Length"), length, span, f"{length} mm", lambda mm: self._lay(resized(cord, mm)))
        form.button(
            tr("Draw the loop by hand"),
            lambda: self.shell.router.push(DrawCord(self.shell, self.draft.table.surface, self._lay)),
        )
        if count := len(self._own_stones):
            form.button(
                trn("Put away your {count} stone", "Put away your {count} stones", count),
                self._own_stones.clear,
            )
        else:
            browse = routes.BrowseRoute(
                tr("Choose a folder of stones"), MESH_SUFFIXES, self._show_stones, whole_folder=True
            )
            form.button(tr("Your own stones"), partial(self.shell.router.open, browse))
        form.note(
            tr("A smaller loop makes a faster game. Stones slide easily on glass, and hardly on felt."),
            size=14,
        )

    def _show_stones(self, folder: Path) -> None:
        self.shell.router.push(OwnStonesScreen(self.shell, folder, self._own_stones.update))

    def _rules(self, ui: Ui, form: Form) -> None:
        options = self.draft.options
        match = self.draft.match
        form.choice(
            tr("Games in the match"),
            {n: str(n) for n in (1, 2, 3, 4, 5, 7, 10)},
            match.games,
            self._set("match", "games"),
        )
        form.choice(
            tr("Scoring"),
            {"penalties": tr("Penalties"), "wins": tr("Wins")},
            match.scoring,
            self._set("match", "scoring"),
        )
        klusters = {"lift": tr("Stones that stick"), "touch": tr("Any touch")}
        form.choice(tr("A kluster is"), klusters, options.kluster, self._set("options", "kluster"))
        if len(self.draft.hand_sizes) == 1:
            faults: dict[int | str, str] = {
                0: "0",
                1: "1",
                2: "2",
                3: "3",
                5: "5",
                "unlimited": tr("No limit"),
            }
            form.choice(
                tr("Faults allowed"), faults, options.solo_faults, self._set("options", "solo_faults")
            )
        timers: dict[float | None, str] = {
            None: tr("Off"),
            **{s: tr("{seconds} s", seconds=s) for s in (10, 20, 30, 60)},
        }
        form.choice(tr("Turn timer"), timers, options.turn_seconds, self._set("options", "turn_seconds"))
        if len(self.draft.hand_sizes) > 2 and not self.draft.has_teams:
            form.switch(tr("Play on for places"), options.play_on, self._set("options", "play_on"))
        form.switch(tr("Take-backs"), options.take_backs, self._set("options", "take_backs"))
        form.switch(tr("Teaching game"), options.teaching, self._set("options", "teaching"))
        form.switch(tr("Aid: show the poles"), options.show_poles, self._set("options", "show_poles"))
        form.switch(tr("Aids: danger map and hints"), options.aids, self._set("options", "aids"))

    def _set(self, section: str, key: str) -> Callable[[object], None]:
        return lambda value: setattr(
            self.draft, section, getattr(self.draft, section).with_values(**{key: value})
        )

    def _shape_cord(self, shape: str) -> None:
        self._lay(reshaped(self.draft.cord, shape))

    def _lay(self, cord: CordSection) -> None:
        with suppress(BadInputError):  # a drawn loop cannot shrink until its sides meet
            _outline(cord)
            self.draft.cord = cord

    def _frame_loop(self, ui: Ui) -> None:
        """In the part of the window that the panel leaves free."""
        camera = self.shell.viewport.camera
        points = np.vstack([_outline(self.draft.cord), [(0.16, 0)]])
        camera.goal = camera.framing_beside(Viewpoint(), points, (_WIDTH + 16) / ui.width)

    def _start(self) -> None:
        self.shell.change_settings(players=self.draft.remembered, difficulty=self.draft.difficulty)
        scene = self.draft.scene(self._fresh)
        own = list(islice(cycle(self._own_stones.items()), GAME_STONES))
        if own:
            scene = scene.with_values(set=scene.set.with_values(meshes=[path.name for path, _ in own]))
        self.shell.router.open(routes.GameRoute(LayTable(scene, own_shapes=[shape for _, shape in own])))


@lru_cache(maxsize=8)
def _outline(cord: CordSection) -> Floats:
    return np.array(lay_cord(cord)[0])
