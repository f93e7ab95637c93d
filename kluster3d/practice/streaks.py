"""A daily streak is how many days in a row a player has solved the daily puzzle, or the daily table."""

from collections.abc import Iterable
from datetime import date

from kluster3d.files.dailies import counted_tries
from kluster3d.formats.progress import Learner
from kluster3d.formats.scores import Score


def after_daily(learner: Learner, today: date) -> Learner:
    return learner.with_values(dailies_solved=sorted({*learner.dailies_solved, today}))


def daily_streak(learner: Learner, today: date) -> int:
    return streak_of(learner.dailies_solved, today)


def table_streak(scores: Iterable[Score], today: date) -> int:
    """Return the days in a row on which the daily table's target was met. A miss today ends the run."""
    tries = counted_tries(scores)
    if today in tries and not tries[today].winners:
        return 0
    return streak_of([day for day, score in tries.items() if score.winners], today)


def streak_of(days: Iterable[date], today: date) -> int:
    """Return the longest run of days that has not lapsed. If a clock stepped back, it may end after today."""
    run_up_to: dict[int, int] = {}
    for day in sorted(map(date.toordinal, days)):
        run_up_to[day] = run_up_to.get(day - 1, 0) + 1
    yesterday = today.toordinal() - 1
    return max((length for day, length in run_up_to.items() if day >= yesterday), default=0)
