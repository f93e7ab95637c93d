"""A missed puzzle or a blunder comes back after ever longer waits.

A clock that steps back counts as no time passing.
"""

from datetime import date, timedelta

from kluster3d.formats.progress import Learner, Return

RETURN_DAYS = (1, 3, 7, 21)  # the wait after a miss, and after each success that follows it


def after_return(learner: Learner, key: str, solved: bool, today: date) -> Learner:
    """Return the learner after a try at something that can come back.

    A miss comes back tomorrow, and then after a longer wait each time that it is solved when due.
    """
    returns = _returns_on(learner, today)
    old = returns.get(key)
    if not solved or (old and old.due <= today):
        step = old.step + 1 if old and solved else 0
        returns.pop(key, None)
        if step < len(RETURN_DAYS):
            returns[key] = Return(due=today + timedelta(RETURN_DAYS[step]), step=step)
    return learner.with_values(returns=returns, returns_dated=today)


def with_blunder(learner: Learner, key: str, today: date) -> Learner:
    """Make a blunder due at once, but only the first time that its game is reviewed."""
    if key in learner.blunders_seen:
        return learner
    return learner.with_values(
        returns=_returns_on(learner, today) | {key: Return(due=today)},
        returns_dated=today,
        blunders_seen=(*learner.blunders_seen, key),
    )


def due(learner: Learner, today: date) -> list[str]:
    """Return the keys of what is due, the longest overdue first."""
    dates = {key: back.due for key, back in _returns_on(learner, today).items() if back.due <= today}
    return sorted(dates, key=dates.__getitem__)


def _returns_on(learner: Learner, today: date) -> dict[str, Return]:
    """Move the due dates back as far as the clock has stepped back, so that each keeps its wait."""
    days_back = max(0, ((learner.returns_dated or today) - today).days)
    return {
        key: back.with_values(due=date.fromordinal(max(1, back.due.toordinal() - days_back)))
        for key, back in learner.returns.items()
    }
