"""These migrations turn the members of an older recording into those of the current version.

A migration is given one member at a time, under the name of its kind. The kinds "manifest", "turn" and
"unfinished" are JSON, and "track" and "stone" are arrays by name. With the manifest comes "last_turn", as it
is stored, or None. The scene has its own version.
"""

from kluster3d.formats.versions import Data, Format
from kluster3d.formats.winners import with_winners

_ROOM_BEYOND_CORD = 0.02  # metres


def _from_1(member: Data) -> Data:
    """Version 1 had one `winner` at most, and its cord could hang over the table's edge."""
    if "turn" in member:
        turn = member["turn"]
        return {"turn": turn | {key: _with_winners_in(turn[key]) for key in ("start", "end")}}
    if "manifest" in member:
        manifest = member["manifest"]
        last_turn = member["last_turn"]
        # Play goes on from the last turn's end, or after a take-back from its start.
        checkpoints = [last_turn["start"], last_turn["end"]] if last_turn else [manifest["start"]]
        table = _table_under(checkpoints, manifest["table"])
        start = _with_winners_in(manifest["start"])
        return member | {"manifest": manifest | {"table": table, "start": start}}
    return member


def _with_winners_in(checkpoint: Data) -> Data:
    return checkpoint | {"tally": with_winners(checkpoint["tally"])}


def _table_under(checkpoints: list[Data], table: Data) -> Data:
    """Return the table, widened if the cord hangs over its edge, since no cord may leave a table now."""
    joints = [joint for checkpoint in checkpoints for joint in checkpoint["layout"]["cord"]]
    reach = max((abs(coordinate) for joint in joints for coordinate in joint), default=0)
    if reach <= table["half_size"]:
        return table
    return table | {"half_size": reach + _ROOM_BEYOND_CORD}


RECORDING = Format(version=2, migrations={1: _from_1})
