"""A fault is announced in the same words at the table and in a film."""

from collections.abc import Sequence

from kluster3d.formats.scene import GameSection
from kluster3d.model.events import Event
from kluster3d.phrases.names import shown_name
from kluster3d.text import tr, trn


def fault_words(faults: Sequence[Event], game: GameSection | None) -> tuple[str, list[str]]:
    """Return a title, and lines that name the broken rules and then say who takes how many stones."""
    titles = {"kluster": tr("Kluster!"), "out": tr("Out!"), "timeout": tr("Time is up!")}
    reasons = {
        "kluster": tr("Rule 9: stones stuck together."),
        "out": tr("Rule 10: a stone lies outside the loop."),
        "timeout": tr("The turn timer ran out."),
    }
    kinds = list(dict.fromkeys(fault.kind for fault in faults))
    lines = [reasons[kind] for kind in kinds]
    player = faults[0].player
    count = len({stone for fault in faults for stone in fault.stones})
    if game and player is not None and count > 0:
        name = shown_name(game.players[player])
        lines.append(trn("{name} takes {count} stone.", "{name} takes {count} stones.", count, name=name))
    return titles[kinds[0]], lines
