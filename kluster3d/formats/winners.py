"""Several formats share this migration, from one winner to a list of them."""

from kluster3d.formats.versions import Data


def with_winners(result: Data) -> Data:
    """Return a game's result with `winners` in the place of `winner`."""
    if not isinstance(result, dict) or "winner" not in result:
        return result  # If it is no table, the schema has better words for that.
    others = {key: value for key, value in result.items() if key != "winner"}
    return others | {"winners": [] if result["winner"] is None else [result["winner"]]}
