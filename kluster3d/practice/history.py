"""A learner's history holds their games, and how their rating and stars stood on each day of practice."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from kluster3d.files.progress import change_learner
from kluster3d.files.scores import score_of
from kluster3d.formats.progress import Day, Learner, PlayedGame
from kluster3d.model.teachings import Flaw
from kluster3d.practice.drills import stars_by_drill
from kluster3d.practice.ratings import rating_of
from kluster3d.practice.seats import learner_of
from kluster3d.record.game_record import GameRecord

Review = tuple[float | None, Sequence[Flaw]]  # a seat's accuracy, and its lessons


def with_day(learner: Learner, today: date) -> Learner:
    """Return the learner with today's entry brought up to date."""
    entry = Day(day=today, rating=rating_of(learner), stars=sum(stars_by_drill(learner).values()))
    by_day = {earlier.day: earlier for earlier in learner.days} | {today: entry}
    return learner.with_values(days=[by_day[day] for day in sorted(by_day)])


def keep_game(record: GameRecord, today: date, reviews: Mapping[int, Review] | None = None) -> None:
    """Add a finished game to the history of each learner who played in it."""
    game = record.setup.scene.game
    tally = record.end.tally
    if not game or not tally or not tally.over:
        return
    for seat in range(len(game.players)):
        index = learner_of(game, seat)
        if index is None:
            continue
        accuracy, lessons = reviews[seat] if reviews else (None, ())
        played = PlayedGame(
            id=record.setup.identity or score_of(record).id,
            day=today,
            against=tuple(name for other, name in enumerate(game.players) if other != seat),
            won=seat in tally.winners,
            faults=tally.faults[seat],
            accuracy=None if accuracy is None else round(accuracy, 3),
            lessons=tuple(lessons),
            ladder=record.setup.scene.part_of.ladder,
        )
        change_learner(partial(_with_game, played=played), index)


def _with_game(learner: Learner, played: PlayedGame) -> Learner:
    """A game that is there already keeps its day, and its review unless it has a new one."""
    by_id = {earlier.id: earlier for earlier in learner.games}
    if earlier := by_id.get(played.id):
        reviewed = earlier if played.accuracy is None else played
        played = played.with_values(day=earlier.day, accuracy=reviewed.accuracy, lessons=reviewed.lessons)
    return learner.with_values(games=list((by_id | {played.id: played}).values()))
