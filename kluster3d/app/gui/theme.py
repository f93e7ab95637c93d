"""The interface's colours."""

from kluster3d.formats.scene import Colour, GameSection
from kluster3d.look.description import Tint

CLEAR: Tint = (0.0, 0.0, 0.0, 0.0)
PANEL: Tint = (0.085, 0.072, 0.065, 0.94)
GLASS: Tint = (0.085, 0.072, 0.065, 0.80)
WELL: Tint = (1.0, 0.93, 0.86, 0.09)
HOVER: Tint = (1.0, 0.93, 0.86, 0.19)
INK: Tint = (0.98, 0.955, 0.92, 1.0)
FAINT: Tint = (0.77, 0.72, 0.66, 1.0)
DARK: Tint = (0.11, 0.06, 0.02, 1.0)
ORANGE: Tint = (0.98, 0.53, 0.14, 1.0)
BRIGHT_ORANGE: Tint = (1.0, 0.64, 0.28, 1.0)
ALARM: Tint = (1.0, 0.36, 0.27, 1.0)
CAUTION: Tint = (1.0, 0.82, 0.25, 1.0)
SAFE: Tint = (0.52, 0.93, 0.62, 1.0)
NORTH: Tint = (1.0, 0.42, 0.42, 0.95)
SOUTH: Tint = (0.45, 0.75, 1.0, 0.95)

PLAYER_COLOURS: dict[Colour, Tint] = {
    "red": (1.0, 0.42, 0.42, 1.0),
    "blue": (0.42, 0.70, 1.0, 1.0),
    "green": (0.45, 0.86, 0.52, 1.0),
    "yellow": (1.0, 0.87, 0.36, 1.0),
    "violet": (0.80, 0.58, 1.0, 1.0),
    "white": (0.95, 0.95, 0.95, 1.0),
}
PLAYER_SYMBOLS = "▲■◆◉"  # so that colour is never the only signal


def player_colour(game: GameSection | None, seat: int) -> Colour:
    colours = game.colours if game and game.colours else list(PLAYER_COLOURS)
    return colours[seat]


def player_tint(game: GameSection, seat: int) -> Tint:
    return PLAYER_COLOURS[player_colour(game, seat)]


def faded(tint: Tint, share: float) -> Tint:
    return tint[0], tint[1], tint[2], tint[3] * max(0.0, min(1.0, share))
