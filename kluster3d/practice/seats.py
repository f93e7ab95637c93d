"""Tells which learner sat in a seat of a game."""

from kluster3d.files.progress import current_index, load_progress
from kluster3d.formats.scene import GameSection
from kluster3d.model.levels import BOT_PREFIX, OWN_PREFIX


def is_a_person(name: str) -> bool:
    return not name.lower().startswith((BOT_PREFIX, OWN_PREFIX))


def learner_of(game: GameSection, seat: int) -> int | None:
    """Return the index of the learner who has a seat's name.

    If none has it, and only one person played, the seat belongs to whoever is practising.
    """
    name = game.players[seat]
    progress = load_progress()
    names = [(learner.name or "").casefold() for learner in progress.players]
    if name.casefold() in names:
        return names.index(name.casefold())
    return current_index(progress) if list(filter(is_a_person, game.players)) == [name] else None


def hand_errors_mm(game: GameSection | None) -> dict[int | None, float]:
    """Return the measured error of each seat's hand, for the seats whose learners have measured it."""
    learners = load_progress().players
    seats = {seat: learner_of(game, seat) for seat in range(len(game.players))} if game else {}
    errors = {seat: learners[index].hand_error_mm for seat, index in seats.items() if index is not None}
    return {seat: error_mm for seat, error_mm in errors.items() if error_mm}
