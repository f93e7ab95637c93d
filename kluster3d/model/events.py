"""Evidence is what the referee saw in a turn, and events are what it meant under the rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Pair = tuple[int, int]  # stone ids, the lower first
EventKind = Literal["placed", "kluster", "out", "timeout", "won", "lost", "drawn", "waived", "void"]
FAULT_KINDS: tuple[EventKind, ...] = ("kluster", "out", "timeout")
Ruling = Literal["stands", "waived", "void"]


@dataclass(frozen=True)
class Event:
    time_s: float
    kind: EventKind
    player: int | None
    stones: tuple[int, ...] = ()


def in_order(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: event.time_s)


def faults_in(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.kind in FAULT_KINDS]


@dataclass(frozen=True)
class Touch:
    """Two stones came into contact."""

    stones: Pair
    time_s: float  # of the first contact
    hold: float  # the hardest that they pulled together, in weights of the heavier
    by_hand: bool  # one of them was the held stone


@dataclass(frozen=True)
class Stray:
    """A stone came to lie outside the cord, wholly or in part."""

    stone: int
    time_s: float
    overhang: float  # how far it reaches beyond the cord's outer edge
    at_line: bool  # part of it is still on or inside the cord


@dataclass(frozen=True)
class Evidence:
    touches: tuple[Touch, ...] = ()
    strays: tuple[Stray, ...] = ()
