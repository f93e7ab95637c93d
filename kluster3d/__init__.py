"""Kluster, the magnet dexterity game, simulated in 3D. Only the names in `__all__` are public."""

import gc
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from kluster3d.model.errors import BadInputError, IllegalMoveError, KlusterError
from kluster3d.runtime.version import VERSION

if TYPE_CHECKING:
    from kluster3d.api.answers import DangerMap, Outcome, Stone
    from kluster3d.api.game import Game
    from kluster3d.api.players import Bot, Player
    from kluster3d.api.results import GameResult, Study
    from kluster3d.api.studies import selfplay
    from kluster3d.formats.scene import Drag, Hover, Place, Wait
else:

    def __getattr__(name: str) -> object:
        """The simulation is slow to import, and `--help` and the menu do without it."""
        for module, names in _HOMES.items():
            if name in names:
                return getattr(_imported(f"kluster3d.{module}"), name)
        raise AttributeError(f"module 'kluster3d' has no attribute {name!r}")

    def _imported(module: str) -> ModuleType:
        """Import a module with the collector paused, since it would search the libraries in vain."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return import_module(module)
        finally:
            if was_collecting:
                gc.enable()

    def __dir__() -> list[str]:
        return __all__


__version__ = VERSION
__all__ = [
    "BadInputError",
    "Bot",
    "DangerMap",
    "Drag",
    "Game",
    "GameResult",
    "Hover",
    "IllegalMoveError",
    "KlusterError",
    "Outcome",
    "Place",
    "Player",
    "Stone",
    "Study",
    "Wait",
    "__version__",
    "selfplay",
]
_HOMES = {
    "api.answers": ("DangerMap", "Outcome", "Stone"),
    "api.game": ("Game",),
    "api.players": ("Bot", "Player"),
    "api.results": ("GameResult", "Study"),
    "api.studies": ("selfplay",),
    "formats.scene": ("Drag", "Hover", "Place", "Wait"),
}
