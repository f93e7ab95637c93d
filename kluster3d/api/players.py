"""A computer player is one of our bots, or a class of the user's own."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from kluster3d.api.game import Game, checked_moves, game_at, record_of
from kluster3d.bots.playing import plan_of
from kluster3d.formats.scene import LONGEST_NAME, Move
from kluster3d.game import warm_up as game_warm_up
from kluster3d.model.errors import BadInputError, IllegalMoveError, KlusterError
from kluster3d.model.levels import BOT_PREFIX, LEVELS, OWN_PREFIX, Level, level_of, no_such_player
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics import warm_up as tactics_warm_up
from kluster3d.tactics.position import Plan

Answer = tuple[Plan, str | None]  # a plan and None, or else an empty plan and why the player failed

_LONGEST_ERROR = 2000  # characters
_LONGEST_DESCRIPTION = 200  # characters
_LONGEST_EXIT_CODE = 180  # characters, so that the closing bracket still fits the description
# The folders of a path that is in quotes, or that starts at a root or a drive.
_FOLDERS = re.compile(
    r"""(?<=\W['"])[^'"]*[\\/](?=[^'"]*['"])|(?<![^\s(=])(?:~|[A-Za-z]:)?[\\/]\S[^'":]*[\\/]"""
)


class PlayerLostError(KlusterError):
    """A player will never answer, so it took whatever it remembered with it."""


class TooSlowError(PlayerLostError):
    """A player has passed the time limit."""

    @staticmethod
    def after(limit_s: float) -> "TooSlowError":
        return TooSlowError(
            f"it gave no answer in {limit_s:g} s; "
            "if it needs longer, raise --move-seconds (move_seconds in Python)"
        )


class Player(Protocol):
    def choose(self, game: Game) -> Move | Sequence[Move]:
        """Return this turn's `Place`, or moves that end in one. `game` is a copy, to try things on."""


@dataclass(frozen=True)
class Bot:
    """A bot is one of the game's own computer players."""

    level: Level

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise BadInputError(f"there is no bot {self.level!r}; choose from {', '.join(LEVELS)}")

    def choose(self, game: Game) -> Sequence[Move]:
        if not game.hand:
            raise IllegalMoveError("there is no stone to play")
        return plan_of(self.level, record_of(game))


def named_player(name: str) -> Player:
    """Make the player that `bot:LEVEL` or `py:MODULE:CLASS` names.

    The latter runs code, so the name must never come from a file.
    """
    if level := level_of(name):
        return Bot(level)
    module, kind = module_and_class(name)
    if os.curdir not in sys.path:
        sys.path.append(os.curdir)
    try:
        player: Player = getattr(import_module(module), kind)()
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise BadInputError(f"{name} cannot be seated: {describe_error(error)}") from None
    return checked_player(player)


def module_and_class(name: str) -> tuple[str, str]:
    module, _, kind = name[len(OWN_PREFIX) :].partition(":")
    if not name.lower().startswith(OWN_PREFIX) or not module or not kind:
        raise no_such_player(name)
    return module, kind


def checked_player(player: Player) -> Player:
    if isinstance(player, type) or not callable(getattr(player, "choose", None)):
        raise BadInputError(f"a player is an object with a method choose(game), and {player!r:.60} is not")
    return player


def name_of(player: Player) -> str:
    return BOT_PREFIX + player.level if isinstance(player, Bot) else type(player).__name__[:LONGEST_NAME]


def ask(player: Player, record: GameRecord) -> Answer:
    """Ask a player for its move. Whatever it raises becomes the answer's reason for failing."""
    try:
        return checked_moves(player.choose(game_at(record))), None
    except (Exception, SystemExit) as error:
        return (), describe_error(error, with_folders=False)  # it goes into journals and reports


def load_kernels() -> None:
    """Load the kernels before a player is timed, since compiling them is no part of its thinking."""
    game_warm_up.load_kernels()
    tactics_warm_up.load_kernels()


def describe_error(error: BaseException, with_folders: bool = True) -> str:
    """Return one short line about an error in a user's code."""
    if isinstance(error, SystemExit):
        code = "" if error.code is None else repr(error.code)[:_LONGEST_EXIT_CODE]
        text = f"it called exit({code})"
    else:
        text = f"{type(error).__name__}: {' '.join(str(error).split())}"
    if not with_folders:
        text = _FOLDERS.sub("", text[:_LONGEST_ERROR])
    return text[:_LONGEST_DESCRIPTION]
