"""The command `records` prints the scores of the player's games, and their progress in practice."""

import json
import sys
from collections.abc import Iterator, Sequence
from datetime import date

from kluster3d.files.progress import load_progress
from kluster3d.files.scores import head_to_head, load_scores, solo_best
from kluster3d.files.troubles import stored_troubles
from kluster3d.formats.progress import Learner
from kluster3d.formats.reports import RECORDS_FORMAT
from kluster3d.formats.scores import Score
from kluster3d.practice.drills import stars_by_drill
from kluster3d.practice.ladder import game_ratings, open_levels, results_of
from kluster3d.practice.ratings import rating_of
from kluster3d.practice.streaks import daily_streak, table_streak
from kluster3d.rules.difficulty import OLD_PRESETS, PRESETS


def print_records(as_json: bool) -> None:
    """Print the records, and on stderr tell of any file that is damaged or from a newer release."""
    for trouble in stored_troubles():
        print(f"kluster3d: warning: {trouble.notice}", file=sys.stderr)
    scores = load_scores()
    learners = load_progress().players
    if as_json:
        players = list(map(_entry, learners))
        print(json.dumps({"format": RECORDS_FORMAT, "games": len(scores), "players": players}))
        return
    print(f"Games scored: {len(scores)}")
    for line in (*_wins(scores), *_solo_bests(scores)):
        print(f"  {line}")
    if streak := table_streak(scores, date.today()):
        print(f"  Daily tables in a row: {streak}")
    for learner in learners:
        print(*_practice(learner), sep="\n")


def _entry(learner: Learner) -> dict[str, object]:
    return {
        "name": learner.name,
        "rating": rating_of(learner),
        "best_streak": learner.best_streak,
        "stars": stars_by_drill(learner),
        **({"game_rating": game_ratings(learner)[-1]} if results_of(learner) else {}),
    }


def _wins(scores: Sequence[Score]) -> Iterator[str]:
    """Yield a line for each set of names that have played each other."""
    tables = {tuple(sorted(map(str.casefold, score.players))): score.players for score in scores}
    for players in tables.values():
        if len(players) > 1 and (wins := head_to_head(scores, players)):
            yield "Wins: " + ", ".join(f"{name} {count}" for name, count in zip(players, wins, strict=True))


def _solo_bests(scores: Sequence[Score]) -> Iterator[str]:
    for difficulty in PRESETS:
        if best := solo_best(scores, difficulty):
            yield f"Solo best on {difficulty}: {_solo_result(best)}"
    for difficulty in OLD_PRESETS:
        if best := solo_best(scores, difficulty, old_table=True):
            yield f"Solo best on {difficulty}, with the old stones: {_solo_result(best)}"


def _solo_result(score: Score) -> str:
    return f"{score.stones_down} down, faults {score.faults}, by {score.players[0]}"


def _practice(learner: Learner) -> Iterator[str]:
    days = daily_streak(learner, date.today())
    standing = f"rating {rating_of(learner)}, best streak {learner.best_streak}, days in a row {days}"
    yield f"{learner.name or 'Me'}: {standing}"
    if results_of(learner):
        yield f"  On the ladder: rating {game_ratings(learner)[-1]}, up to {open_levels(learner)[-1]}"
    for drill, stars in stars_by_drill(learner).items():
        yield f"  {drill:24} {stars} of 3 stars"
