"""Computer players: ours, and a program's own."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from kluster3d.api.game import Game, checked_moves, game_at, record_of
from kluster3d.bots.playing import plan_of
from kluster3d.bots.seat import Plan
from kluster3d.game.record import Record
from kluster3d.model.errors import BadInputError, IllegalMoveError
from kluster3d.model.levels import BOT_PREFIX, LEVELS, OWN_PREFIX, Level, level_of
from kluster3d.model.scene import LONGEST_NAME, Move


class Player(Protocol):
    def choose(self, game: Game) -> Move | Sequence[Move]:
        """This turn's `Place`, or moves that end in one. `game` is a copy, to try things on."""


@dataclass(frozen=True)
class Bot:
    level: Level

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise BadInputError(f"there is no bot {self.level!r}; choose from {', '.join(LEVELS)}")

    def choose(self, game: Game) -> Sequence[Move]:
        if not game.hand:
            raise IllegalMoveError("there is no stone to play")
        return plan_of(self.level, record_of(game))


def named_player(name: str) -> Player:
    """From `bot:LEVEL` or `py:MODULE:CLASS`. The latter runs code, so it must never come from a file."""
    if level := level_of(name):
        return Bot(level)
    module, _, kind = name[len(OWN_PREFIX) :].partition(":")
    if not name.lower().startswith(OWN_PREFIX) or not module or not kind:
        bots = ", ".join(BOT_PREFIX + level for level in LEVELS)
        raise BadInputError(f"{name!r} is no computer player; choose from {bots}, or py:MODULE:CLASS")
    if os.curdir not in sys.path:
        sys.path.append(os.curdir)
    try:
        player: Player = getattr(import_module(module), kind)()
    except Exception as error:  # the user's code may raise anything
        raise BadInputError(f"{name} cannot be seated: {_told(error)}") from None
    return checked_player(player)


def checked_player(player: Player) -> Player:
    if isinstance(player, type) or not callable(getattr(player, "choose", None)):
        raise BadInputError(f"a player is an object with a method choose(game), and {player!r:.60} is not")
    return player


def name_of(player: Player) -> str:
    return BOT_PREFIX + player.level if isinstance(player, Bot) else type(player).__name__[:LONGEST_NAME]


def ask(player: Player, record: Record) -> tuple[Plan, str | None]:
    """Its plan, or else none and why."""
    try:
        return checked_moves(player.choose(game_at(record))), None
    except Exception as error:
        return (), _told(error)


def _told(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())}"[:200]
