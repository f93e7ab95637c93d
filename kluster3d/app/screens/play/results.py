"""Who won, the score sheet, the game's story beside its biggest kluster, and what next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.bracket import bracket_row, pairing_words
from kluster3d.app.gui.canvas import LEFT, RIGHT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.router import TableInView
from kluster3d.app.screen import Screen
from kluster3d.app.screens.play import story
from kluster3d.app.shell import Shell
from kluster3d.app.table.announcer import remark_of
from kluster3d.app.table.chain_playback import ChainPlayback
from kluster3d.app.table.presenter import TablePresenter
from kluster3d.engine.queries import LayTable
from kluster3d.files.scores import load_scores, score_of
from kluster3d.formats.scene import CupSection, MatchSection
from kluster3d.look.description import Tint
from kluster3d.party.party import Showing
from kluster3d.phrases.names import shown_name
from kluster3d.record.chain_reaction import biggest_kluster
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.cup import is_decided, players_of, won_after
from kluster3d.rules.match import game_points, leaders, next_game, next_starters, result_of, totals
from kluster3d.rules.rulings import who_conceded
from kluster3d.rules.variants import ruleset_of
from kluster3d.text import tr

_GAMES_SHOWN = 5
_WIDTH = 440


class Results(Screen):
    def __init__(
        self,
        shell: Shell,
        record: GameRecord,
        presenter: TablePresenter,
        next_name: Path | None,
        review: Callable[[], None],
    ) -> None:
        super().__init__(shell)
        scene = record.setup.scene
        tally = record.end.tally
        assert scene.game and tally
        self._record = record
        self._game = scene.game
        self._tally = tally
        self._names = [shown_name(name) for name in scene.game.players]
        self._match = scene.match or MatchSection()
        self._results = [*self._match.played, result_of(tally)]
        self._starters = next_starters(self._results[-1])
        self._starter = self._starters[0]
        self._presenter = presenter
        self._next_name = next_name
        self._review = review
        found = biggest_kluster(record)
        self._loop = ChainPlayback(shell, record, found[0]) if found else None
        self._story = [*story.highlights(record), *story.standings(score_of(record), list(load_scores()))]
        self._news = [*story.ladder_news(record), *story.caller_news(shell.party, record)]
        for seat, name in enumerate(scene.game.players):
            if tally.winners and len(self._names) > 1:
                self._news += remark_of(shell.remarks, name, "won" if seat in tally.winners else "lost")

    def for_phones(self) -> Showing | None:
        """In a cup, the phones also say who has won it, or who is next."""
        cup = self._record.setup.scene.part_of.cup
        screens = self.shell.router.screens
        showing = screens[screens.index(self) - 1].for_phones()
        if not cup or not showing:
            return None
        if self._wins_cup:
            return replace(showing, common={**showing.common, "winsCup": True})
        pair = players_of(cup.with_values(won=won_after(cup, self._results[-1].winners)))
        common = {**showing.common, "next": list(map(shown_name, pair))}
        return Showing(common, lambda guest: {"isNext": guest.name.casefold() in map(str.casefold, pair)})

    @property
    def _wins_cup(self) -> bool:
        cup = self._record.setup.scene.part_of.cup
        return cup is not None and is_decided(cup, self._results[-1].winners)

    def table_view(self) -> TableInView | None:
        return self._loop.table_view() if self._loop else None

    def update(self, ui: Ui) -> None:
        winners = self._tally.winners
        form = Form(
            ui,
            self._title(),
            _WIDTH,
            LEFT,
            theme.player_tint(self._game, min(winners)) if winners else theme.INK,
        )
        form.note(self._reason())
        for line in self._news:
            form.note(line, theme.ORANGE)
        if cup := self._record.setup.scene.part_of.cup:
            self._cup_rows(ui, form, cup)
        else:
            self._match_rows(ui, form)
        form.rows.append(FormRow(partial(self._tools, ui), controls=1 + bool(self._loop)))
        form.show(
            Button(tr("Replay"), partial(self.shell.router.open, routes.ReplayRoute(self._record))),
            Button(
                tr("Coach"), partial(self.shell.router.open, routes.ReplayRoute(self._record, coached=True))
            ),
            Button(tr("Main menu"), self.shell.router.go_home),
        )
        self._show_table(ui)

    def _cup_rows(self, ui: Ui, form: Form, cup: CupSection) -> None:
        winners = self._results[-1].winners
        if self._wins_cup:
            form.button(tr("A new cup"), partial(self.shell.router.open, routes.MenuRoute.CUP), primary=True)
        else:
            form.button(
                pairing_words(cup.with_values(won=won_after(cup, winners))), self._play_on, primary=True
            )
        form.rows.append(bracket_row(ui, cup.entrants, won_after(cup, winners)))

    def _match_rows(self, ui: Ui, form: Form) -> None:
        names = self._names
        match_goes_on = len(self._results) < self._match.games
        if self._record.setup.scene.part_of.ladder:
            form.button(tr("Ladder"), partial(self.shell.router.open, routes.MenuRoute.LADDER), primary=True)
        form.button(tr("Next game") if match_goes_on else tr("Rematch"), self._play_on, primary=True)
        self._score_sheet(ui, form)
        if self._match.games > 1 and not match_goes_on:
            best = [names[seat] for seat in leaders(self._results, self._match.scoring)]
            shared = tr("The match is shared: {names}.", names=", ".join(best))
            form.note(
                shared if len(best) > 1 else tr("{name} wins the match!", name=best[0]), theme.ORANGE, 19
            )
        if len(self._starters) > 1:
            form.note(tr("Those with most stones left are tied, so the youngest of them starts."), size=14)
            form.choice(
                tr("Youngest"), {seat: names[seat] for seat in self._starters}, self._starter, self._choose
            )
        elif len(names) > 1:
            form.note(tr("{name} has most stones left, and starts next.", name=names[self._starter]), size=14)
        form.rows.append(FormRow(partial(story.draw_hands_over_time, ui, self._record), 96, 0))
        for line in self._story:
            form.note(line, theme.INK, 14)

    def _show_table(self, ui: Ui) -> None:
        if not self._loop:
            self._presenter.compose()
        elif self._loop.has_ended and not self.shell.settings.reduced_motion:
            self._loop.restart()
        else:
            self._loop.run(ui)
        self._presenter.camera.aim_beside((_WIDTH + 16) / ui.width)

    def _tools(self, ui: Ui, rect: Rect) -> None:
        review, *clip = rect.split(*[1] * (1 + bool(self._loop)))
        if ui.button(review, tr("Review the last turn"), size=15):
            self._review()
        job = self.shell.render_job
        label = tr("Saving… {share} %", share=round(100 * job.share_done)) if job else tr("Save the clip")
        if clip and ui.button(clip[0], label, size=15) and not job:
            self.shell.save_clip(self._record)

    def _title(self) -> str:
        if winners := [self._names[seat] for seat in sorted(self._tally.winners)]:
            if self._wins_cup:
                return tr("{name} wins the cup!", name=winners[0])
            if len(winners) > 1:
                return tr("{names} win!", names=tr(" and ").join(winners))
            return tr("{name} wins!", name=winners[0])
        if len(self._game.players) == 1 and who_conceded(self._record.turns[-1]) is not None:
            return tr("Given up")
        return tr("One fault too many") if len(self._game.players) == 1 else tr("Nobody wins")

    def _reason(self) -> str:
        if self._record.turns and (seat := who_conceded(self._record.turns[-1])) is not None:
            return tr("{name} conceded.", name=self._names[seat])
        if len(self._tally.places) > 1:
            order = ", ".join(self._names[seat] for seat in self._tally.places)
            return tr("Out in this order: {names}.", names=order)
        if any(not self._tally.hands[seat] for seat in self._tally.winners):
            return tr("The last stone is down, and the table is at rest.")
        if ruleset_of(self._game).is_lost(self._tally):
            return tr("Stones on the table: {count}.", count=len(self._record.end.layout.stones))
        return tr("No hand changed for three rounds, so fewest stones wins.")

    def _score_sheet(self, ui: Ui, form: Form) -> None:
        scoring = self._match.scoring
        seats = range(len(self._game.players))
        caption = ""
        columns = {tr("Stones left"): self._results[-1].stones_left, tr("Faults"): self._tally.faults}
        if self._match.games > 1:
            caption = tr("Wins") if scoring == "wins" else tr("Penalties")
            games = list(enumerate(self._results, 1))[-_GAMES_SHOWN:]
            columns = {str(number): tuple(game_points(result, scoring)) for number, result in games}
            columns[tr("Total")] = tuple(totals(self._results, scoring))
        widths = [max(34, ui.text_width(heading, 14) + 16) for heading in columns]
        form.rows.append(
            FormRow(partial(_sheet_line, ui, widths, caption, list(columns), theme.FAINT, 14), 18, 0)
        )
        for seat in seats:
            name = f"{theme.PLAYER_SYMBOLS[seat]} {self._names[seat]}"
            cells = [str(c[seat]) for c in columns.values()]
            form.rows.append(
                FormRow(
                    partial(_sheet_line, ui, widths, name, cells, theme.player_tint(self._game, seat), 18),
                    24,
                    0,
                )
            )

    def _choose(self, seat: int) -> None:
        self._starter = seat

    def _play_on(self) -> None:
        scene = next_game(self._record.setup.scene, self._results[-1], self._starter)
        self.shell.router.open(routes.GameRoute(LayTable.after(self._record, scene), self._next_name))


def _sheet_line(
    ui: Ui, widths: Sequence[float], name: str, cells: Sequence[str], tint: Tint, size: float, rect: Rect
) -> None:
    first, *rest = rect.split(rect.width - sum(widths), *widths, gap=0)
    ui.text(first, name, size, tint, bold=size > 14)
    for cell, part in zip(cells, rest, strict=True):
        ui.text(part, cell, size, theme.INK if size > 14 else tint, RIGHT)
