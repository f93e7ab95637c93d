"""Plays the turn that the search finds to give the best chance of winning."""

from collections.abc import Collection

from kluster3d.bots import club
from kluster3d.bots.hands import HANDS
from kluster3d.model.teachings import Tool
from kluster3d.tactics.findings import Advice
from kluster3d.tactics.ideas import TOOLS
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Plan, Position
from kluster3d.tactics.search import Search


def plan(position: Position, tools: Collection[Tool] = TOOLS) -> Plan:
    """Leave a tool out of `tools` to find what it is worth."""
    advice = best_turn(position, tools)
    return advice.moves if advice else club.least_bad(position)


def best_turn(position: Position, tools: Collection[Tool] = TOOLS) -> Advice | None:
    """Return the turn that it would play, or None if all that it tried faults."""
    return Search(HANDS["master"], tools).turn_to_play(Outlook.of(position))
