"""A stone may be let go only inside the cord."""

from kluster3d.model.geometry import Floats, Vec2
from kluster3d.model.loop import Loop
from kluster3d.model.table import Table


def may_let_go_at(point: Vec2, cord: Floats, table: Table) -> bool:
    """Tell whether a point is inside the cord or, where there is no cord, over the table."""
    if len(cord) > 0:
        return Loop(cord).holds(point)
    return max(map(abs, point)) < table.half_size
