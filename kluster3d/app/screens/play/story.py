"""What a finished game came to, in a graph and a few lines."""

from itertools import pairwise

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import LEFT, RIGHT, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.files.progress import load_progress
from kluster3d.files.scores import head_to_head, solo_best
from kluster3d.formats.scores import Score
from kluster3d.model.geometry import MM
from kluster3d.model.levels import level_of
from kluster3d.party.party import Party
from kluster3d.phrases.names import difficulty_names, shown_name
from kluster3d.practice.ladder import FIRST_GAME_RATING, game_ratings
from kluster3d.practice.seats import learner_of
from kluster3d.record.chain_reaction import biggest_kluster
from kluster3d.record.game_record import GameRecord
from kluster3d.record.near_misses import closest_call
from kluster3d.text import tr

_MOST_STEPS = 60  # a longer game shows every second turn or fewer


def draw_hands_over_time(ui: Ui, record: GameRecord, rect: Rect) -> None:
    game = record.setup.scene.game
    assert game
    ends = [record.setup.start, *(turn.end for turn in record.turns)]
    ends = ends[::-1][:: 1 + len(ends) // _MOST_STEPS][::-1]
    sizes = [[len(hand) for hand in end.tally.hands] for end in ends if end.tally]
    most = max(1, *map(max, sizes))
    ui.box(rect, theme.WELL)
    ui.text(Rect(rect.x + 8, rect.y + 2, rect.width - 16, 18), tr("Stones in hand"), 13, theme.FAINT, LEFT)
    plot = Rect(rect.x + 28, rect.y + 28, rect.width - 38, rect.height - 40)
    for count, y in ((most, plot.y), (0, plot.bottom)):
        ui.text(Rect(rect.x, y - 8, 22, 16), str(count), 12, theme.FAINT, RIGHT)
    step = plot.width / len(sizes)
    for seat in range(len(game.players)):
        tint = theme.player_tint(game, seat)
        heights = [plot.bottom - plot.height * row[seat] / most + seat - 1 for row in sizes]
        for index, (y, following) in enumerate(pairwise([*heights, heights[-1]])):
            x = plot.x + index * step
            ui.box(Rect(x, y - 1, step + 1, 2), tint, 0)
            if following != y:
                ui.box(Rect(x + step - 1, min(y, following) - 1, 2, abs(following - y) + 2), tint, 0)


def highlights(record: GameRecord) -> list[str]:
    game = record.setup.scene.game
    lines = []
    assert game

    def mover(index: int) -> str:
        return shown_name(game.players[record.turns[index].player or 0])

    if found := biggest_kluster(record):
        index, kluster = found
        lines.append(
            tr(
                "Biggest kluster: {count} stones, by {name} in turn {turn}.",
                count=len(kluster.stones),
                name=mover(index),
                turn=index + 1,
            )
        )
    if call := closest_call(record):
        index, apart = call
        lines.append(
            tr(
                "Closest call: {distance} mm apart, by {name} in turn {turn}.",
                distance=round(apart / MM),
                name=mover(index),
                turn=index + 1,
            )
        )
    return lines


def standings(score: Score, scores: list[Score]) -> list[str]:
    """`scores` include this game's."""
    if len(score.players) > 1:
        wins = head_to_head(scores, score.players) or ()
        told = ", ".join(
            f"{shown_name(name)} {count}" for name, count in zip(score.players, wins, strict=False)
        )
        return [tr("Wins so far: {wins}.", wins=told)] if sum(wins) > 1 else []
    if not score.difficulty or level_of(score.players[0]):
        return []
    table = difficulty_names()[score.difficulty]
    best = solo_best(scores, score.difficulty, score.old_table) or score
    words = tr(
        "{table}: best is {stones} down, faults {faults}.",
        table=tr("{table}, old stones", table=table) if score.old_table else table,
        stones=best.stones_down,
        faults=best.faults,
    )
    return [words + " " + tr("A new record!") if best.id == score.id else words]


def ladder_news(record: GameRecord) -> list[str]:
    """The game must be in the learner's history already."""
    game = record.setup.scene.game
    index = learner_of(game, 0) if game and record.setup.scene.part_of.ladder else None
    if index is None:
        return []
    before, after = [FIRST_GAME_RATING, *game_ratings(load_progress().players[index])][-2:]
    change = f"{after - before:+}".replace("-", "−")
    return [tr("Your rating is {rating} ({change}).", rating=after, change=change)]


def caller_news(party: Party | None, record: GameRecord) -> list[str]:
    names, points = party.calls.best(record.setup.identity) if party else ([], 0)
    return (
        [tr("Best caller: {names}, with {points}.", names=", ".join(names), points=points)] if names else []
    )
