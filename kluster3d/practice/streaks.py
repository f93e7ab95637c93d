"""A daily streak is how many days in a row a player has solved the daily puzzle."""

from datetime import date

from kluster3d.formats.progress import Learner


def after_daily(learner: Learner, today: date) -> Learner:
    return learner.with_values(dailies_solved=sorted({*learner.dailies_solved, today}))


def daily_streak(learner: Learner, today: date) -> int:
    """Return the longest run of days that has not lapsed. If a clock stepped back, it may end after today."""
    run_up_to: dict[int, int] = {}
    for day in sorted(map(date.toordinal, learner.dailies_solved)):
        run_up_to[day] = run_up_to.get(day - 1, 0) + 1
    yesterday = today.toordinal() - 1
    return max((length for day, length in run_up_to.items() if day >= yesterday), default=0)
