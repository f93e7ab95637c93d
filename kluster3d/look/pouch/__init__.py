"""The sewn drawstring pouch that the stones came in."""

from kluster3d.look.pouch.assembly import Pouch

__all__ = ["Pouch"]
