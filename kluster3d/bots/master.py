"""Plays the turn that the search finds to give the best chance of winning."""

from collections.abc import Collection

from kluster3d.bots import club
from kluster3d.bots.hands import HANDS
from kluster3d.tactics.ideas import TOOLS, Tool
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Plan, Position
from kluster3d.tactics.search import Search


def plan(position: Position, tools: Collection[Tool] = TOOLS) -> Plan:
    """Leave a tool out of `tools` to find what it is worth."""
    for advice in Search(HANDS["master"], tools, is_hasty=True).best_turns(Outlook.of(position)):
        return advice.moves
    return club.least_bad(position)
