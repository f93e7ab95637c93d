"""These rules say which contacts and strays are faults, and which of those the players may waive."""

from collections.abc import Iterable

from kluster3d.formats.scene import KlusterRule
from kluster3d.model.events import Event, Evidence, Pair, Stray, Touch, in_order
from kluster3d.model.history import Excused, Turn

LIFTS = 1.0  # a hold of one weight brings the other stone up too


def is_kluster(touch: Touch, rule: KlusterRule) -> bool:
    """Tell whether a touch is a fault. One that the held stone makes always is."""
    return touch.by_hand or rule == "touch" or touch.hold >= LIFTS


def clumps(bonds: Iterable[Pair]) -> list[frozenset[int]]:
    """Return the groups of stones that are joined by some bonds, directly or through each other."""
    groups: list[frozenset[int]] = []
    for bond in bonds:
        joined = [group for group in groups if not group.isdisjoint(bond)]
        groups = [group for group in groups if group not in joined] + [frozenset(bond).union(*joined)]
    return groups


def fault_events(
    evidence: Evidence, rule: KlusterRule, player: int | None, old_bonds: Iterable[Pair] = ()
) -> list[Event]:
    """Return one event for each clump and one for each stray. `old_bonds` join clumps, but make none."""
    bonds = [touch for touch in evidence.touches if is_kluster(touch, rule)]
    events = [Event(stray.time_s, "out", player, (stray.stone,)) for stray in evidence.strays]
    for clump in clumps([*(bond.stones for bond in bonds), *old_bonds]):
        if times := [bond.time_s for bond in bonds if bond.stones[0] in clump]:
            events.append(Event(min(times), "kluster", player, tuple(sorted(clump))))
    return in_order(events)


def is_close_call(turn: Turn) -> bool:
    """Tell whether a turn's fault was only stones at the line, and touches that did not hold."""
    return (
        turn.before_collecting is not None
        and all(event.kind != "timeout" for event in turn.events)
        and all(touch.hold < LIFTS for touch in turn.evidence.touches)
        and all(stray.at_line for stray in turn.evidence.strays)
    )


def excusing(excused: Excused, pairs: list[Pair], strays: tuple[Stray, ...]) -> Excused:
    """Return what is excused once some more pairs and strays have been added to it."""
    overhangs = excused.overhangs | {stray.stone: stray.overhang for stray in strays}
    return Excused(tuple(sorted({*excused.pairs, *pairs})), overhangs)
