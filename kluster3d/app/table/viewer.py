"""Whose seat the table is seen from."""

from math import degrees

from kluster3d.formats.scene import GameSection
from kluster3d.look.motion.seats import FOR_THE_PLAYERS
from kluster3d.model.history import Tally
from kluster3d.model.levels import OWN_PREFIX, level_of


def viewers_seat(game: GameSection | None, tally: Tally | None) -> int:
    """Gives the mover's seat, or while a computer plays, that of the last person before it."""
    if not game or not tally:
        return 0
    players = game.players
    earlier = [(tally.to_play - back) % len(players) for back in range(len(players))]
    return next((seat for seat in earlier if not _is_computer(players[seat])), 0)


def seat_yaw_deg(game: GameSection | None, seat: int) -> float:
    """Gives the yaw of a camera that looks across the table from that seat."""
    return degrees(FOR_THE_PLAYERS.bearings(len(game.players) if game else 1)[seat]) + 90


def _is_computer(player: str) -> bool:
    return level_of(player) is not None or player.lower().startswith(OWN_PREFIX)
