"""Four smooth walls at the table's edge, which only the cord meets."""

from kluster3d.model.table import CORD_RADIUS, Table
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bullet import CORD_GROUP, FENCE_GROUP, LENGTH, Bullet, pb


def cord_reach(table: Table) -> float:
    """How far from the table's middle, along either axis, the cord's centre line may go."""
    return table.half_size - CORD_RADIUS - tol.CORD_EDGE_GAP


def fence_in(bullet: Bullet, table: Table) -> None:
    """Add the walls to a world."""
    client = bullet.client
    size = 4 * table.half_size * LENGTH
    box = pb.createCollisionShape(pb.GEOM_BOX, halfExtents=[size] * 3, physicsClientId=client)
    distance = (cord_reach(table) + CORD_RADIUS) * LENGTH + size
    for centre in ((distance, 0, 0), (0, distance, 0), (-distance, 0, 0), (0, -distance, 0)):
        wall = pb.createMultiBody(0, box, -1, centre, useMaximalCoordinates=True, physicsClientId=client)
        pb.setCollisionFilterGroupMask(wall, -1, FENCE_GROUP, CORD_GROUP, client)
        bullet.change(wall, -1, lateralFriction=0)
