"""The table, and what its top is made of."""

from kluster3d.look.table.joinery import FLOOR, table_parts

__all__ = ["FLOOR", "table_parts"]
