"""The braided cord and its knot."""

from kluster3d.look.cord.pieces import cord_line, cord_parts, cord_pieces, knot_spheres, piece_spheres

__all__ = ["cord_line", "cord_parts", "cord_pieces", "knot_spheres", "piece_spheres"]
