"""The product in rows, with room round each thing for its label. What stands is at the back."""

from dataclasses import replace
from math import radians

import numpy as np

from kluster3d.look.cord.coil import coiled
from kluster3d.look.pouch import Pouch
from kluster3d.model.display import PictureShape
from kluster3d.model.geometry import MM, Floats, Pose, vec2
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.stance import Attitude
from kluster3d.stones.shape import Stone
from kluster3d.stones.stances import resting_pose
from kluster3d.studio.arrangements.pack import Product, moved, pose_at
from kluster3d.studio.subject import Subject

_ROWS: dict[PictureShape, list[tuple[str, ...]]] = {  # from the back
    "wide": [("box", "booklet", "pouch"), ("stones", "cord")],
    "square": [("box", "booklet", "pouch"), ("stones", "cord")],
    "upright": [("box", "booklet"), ("pouch", "cord"), ("stones",)],
}
_COLUMNS = {"wide": 12, "square": 6, "upright": 8}  # of stones
_GAP_ACROSS = 0.14  # of the widest row, as is the next
_GAP_BEHIND = 0.33
_LEAST_GAP = 75 * MM  # between rows
_STONE_GAP = 9 * MM
_BOX_HEADING = radians(-24)


def in_rows(product: Product, shape: PictureShape) -> Subject:
    coil = coiled(product.cord_mm * MM)
    stones = _in_grid(product, _COLUMNS[shape])
    pouch = Pouch((0.0, 0.0), 0.0, opened=True)
    paperware = {thing.name: thing for thing in product.paperware}
    if "box" in paperware:
        paperware["box"] = replace(paperware["box"], heading=_BOX_HEADING)
    outlines = {name: thing.corners for name, thing in paperware.items()}
    outlines["cord"] = coil
    outlines["stones"] = np.vstack([pose.carry(product.stones[k].shape.hull) for k, pose in stones.items()])
    if product.has_pouch:
        outlines["pouch"] = np.vstack(pouch.hulls)
    shifts = _shifts(outlines, _ROWS[shape])
    poses = {stone: moved(pose, pose_at((*vec2(shifts["stones"] / MM), 0))) for stone, pose in stones.items()}
    return Subject(
        product.stones,
        Snapshot(0.0, poses, None, coil[:, :2] + shifts["cord"]),
        replace(pouch, at=vec2(shifts["pouch"])) if product.has_pouch else None,
        paperware=tuple(replace(thing, at=vec2(shifts[name])) for name, thing in paperware.items()),
        cord_lifts=coil[:, 2],
    )


def _in_grid(product: Product, columns: int) -> dict[int, Pose]:
    """Lay the stones lengthways, in rows from the longest at the back."""
    attitudes = {stone: _lengthways(product.stones[stone]) for stone in product.stone_ids}
    order = sorted(attitudes, key=lambda stone: -attitudes[stone][0])
    pitch = attitudes[order[0]][0] + _STONE_GAP
    poses = {}
    for index, stone in enumerate(order):
        row, column = divmod(index, columns)
        poses[stone] = resting_pose(
            product.stones[stone].shape, attitudes[stone][1], (column * pitch, -row * pitch)
        )
    return poses


def _lengthways(stone: Stone) -> tuple[float, Attitude]:
    """Return a stone's length, and the attitude in which it lies with that along x."""
    outline = resting_pose(stone.shape, Attitude(), (0, 0)).carry(stone.shape.hull)[:, :2] @ (1, 1j)
    spans = (outline[:, None] - outline).ravel()
    longest = spans[abs(spans).argmax()]
    return float(abs(longest)), Attitude(yaw_deg=-float(np.angle(longest, deg=True)))


def _shifts(outlines: dict[str, Floats], rows: list[tuple[str, ...]]) -> dict[str, Floats]:
    """Return how far to move each outline, so that every row is centred and its fronts are in line."""
    lows = {name: points[:, :2].min(axis=0) for name, points in outlines.items()}
    spans = {name: np.ptp(points[:, :2], axis=0) for name, points in outlines.items()}
    widest = max(sum(spans[name][0] for name in row if name in spans) for row in rows)
    across, behind = _GAP_ACROSS * widest, max(_GAP_BEHIND * widest, _LEAST_GAP)
    shifts = {}
    front = 0.0
    for row in rows[::-1]:
        names = [name for name in row if name in outlines]
        left = -(sum(spans[name][0] + across for name in names) - across) / 2
        for name in names:
            shifts[name] = np.array((left, front)) - lows[name]
            left += spans[name][0] + across
        front += max((spans[name][1] + behind for name in names), default=0)
    return {name: shift - (0, (front - behind) / 2) for name, shift in shifts.items()}
