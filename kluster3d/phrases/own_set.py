"""What is said of the player's real set."""

from collections.abc import Sequence
from statistics import median

from kluster3d.model.geometry import MM
from kluster3d.model.snaps import SimulatedSet
from kluster3d.model.strength import reach_of
from kluster3d.model.thumb import (
    FEELING_HEIGHT,
    FINGER,
    KEEP_FROM_LYING,
    KEEP_FROM_PUSHING,
    KEEP_FROM_STANDING,
)
from kluster3d.phrases.practice import in_halves
from kluster3d.text import tr

_BERTH = 58 / 51  # as the usual rule is to the usual distance of a fall
_AGREES_WITHIN = 0.12  # Simulated pairs differ from each other by about as much.


def agreement_words(
    lying_mm: Sequence[float], standing_mm: Sequence[float], matched: SimulatedSet
) -> list[str]:
    miss = abs(median(matched.standing_mm) / median(standing_mm) - 1)
    if miss <= _AGREES_WITHIN:
        verdict = tr(
            "Nothing was fitted to those, and they agree to within {miss:.0f} %.", miss=max(1, 100 * miss)
        )
    else:
        verdict = tr(
            "Those differ by {miss:.0f} %, so trust the advice on standing stones less."
            " Your table may be more or less slippery than oak, or your stones of another shape.",
            miss=100 * miss,
        )
    return [
        tr(
            "Your lying stones snap from {own}."
            " The simulation was matched to that, and its pairs snap from {simulated}.",
            own=_spread(lying_mm),
            simulated=_spread(matched.lying_mm),
        ),
        tr(
            "Your standing stones fall from {own}, and the simulation’s from {simulated}.",
            own=_spread(standing_mm),
            simulated=_spread(matched.standing_mm),
        ),
        verdict,
    ]


def thumb_words(remanence_t: float | None, tipping_mm: float | None) -> list[str]:
    """Return the rules of thumb that have a distance in them, for stones of that strength.

    If real standing stones fall from further than simulated ones, the berth for them grows to match.
    """
    standing = max(KEEP_FROM_STANDING, (tipping_mm or 0) * MM * _BERTH / reach_of(remanence_t))

    def far(usual: float) -> str:
        distance = usual * reach_of(remanence_t)
        return tr(
            "{length:.0f} mm, or {fingers} fingers",
            length=distance / MM,
            fingers=in_halves(distance / FINGER),
        )

    return [
        tr("Keep this far from a lying stone’s middle: {far}.", far=far(KEEP_FROM_LYING)),
        tr("From a standing one: {far}.", far=far(standing)),
        tr("From one that pushes yours: {far}.", far=far(KEEP_FROM_PUSHING)),
        tr("Feel a stone’s pole from this height: {far}.", far=far(FEELING_HEIGHT)),
    ]


def _spread(distances_mm: Sequence[float]) -> str:
    if max(distances_mm) - min(distances_mm) < 1:
        return f"{median(distances_mm):.0f} mm"
    return f"{median(distances_mm):.0f} mm ({min(distances_mm):.0f}–{max(distances_mm):.0f})"
