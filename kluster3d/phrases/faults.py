"""How a fault is announced, at the table and in a film."""

from collections.abc import Sequence

from kluster3d.formats.scene import GameSection
from kluster3d.model.events import Event
from kluster3d.phrases.names import shown_name
from kluster3d.text import tr, trn


def fault_words(faults: Sequence[Event], game: GameSection | None) -> tuple[str, list[str]]:
    """A title, and lines that name the rules and then who takes how many."""
    words = {
        "kluster": (tr("Kluster!"), tr("Rule 9: stones stuck together.")),
        "out": (tr("Out!"), tr("Rule 10: a stone lies outside the loop.")),
        "timeout": (tr("Time is up!"), tr("The turn timer ran out.")),
    }
    kinds = list(dict.fromkeys(fault.kind for fault in faults))
    lines = [words[kind][1] for kind in kinds]
    player = faults[0].player
    count = len({stone for fault in faults for stone in fault.stones})
    if game and player is not None and count:
        name = shown_name(game.players[player])
        lines.append(trn("{name} takes {count} stone.", "{name} takes {count} stones.", count, name=name))
    return words[kinds[0]][0], lines
