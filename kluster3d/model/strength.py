"""How far stones of another strength reach, beside the usual ones."""

_USUAL_REMANENCE_T = 0.34
# Between dipoles this would be a half. Tablets that snap from 30 to 55 mm follow it to within 1 mm.
_GROWTH = 0.44


def reach_of(remanence_t: float | None) -> float:
    """Return the factor by which the distances of a snap differ from the usual ones."""
    return 1.0 if remanence_t is None else float((remanence_t / _USUAL_REMANENCE_T) ** _GROWTH)
