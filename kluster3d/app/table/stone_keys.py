"""The keys, gamepad buttons and turns of the wheel that choose and turn the held stone."""

from dataclasses import replace

from kluster3d.app.gui.widgets import Span
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import Input
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.model.stance import Grip

HEIGHTS_MM: dict[Grip, Span] = {"steady": Span(1, 100, 1), "real": Span(0, 100, 1)}
_TURN_STEP_DEG = 10
_TILT_STEP_DEG = 5
_RISE_A_NOTCH_MM = 2


def use_keys(user: Input, placement: PlacementController) -> int:
    """Does what the player asks of the stone in this frame, and gives what is left of the wheel."""
    shift = user.is_down("shift")
    control = user.is_down("control")
    is_sliding = placement.doing is Target.TABLE
    turns = user.steps(Action.TURN_RIGHT, Action.TURN_LEFT, 15)
    tilts = user.steps(Action.TILT_BACK, Action.TILT_FORWARD, 12)
    rise_mm = user.steps(Action.LOWER, Action.RAISE, 25)
    if shift:
        turns += user.wheel
    if control:
        tilts += user.wheel
    if is_sliding and not shift and not control:
        rise_mm += _RISE_A_NOTCH_MM * user.wheel

    if user.did(Action.NEXT_STONE):
        placement.choose_next(-1 if shift else 1)
    if user.did(Action.FLIP):
        placement.flip()
    if user.did(Action.STANCE):
        placement.take_next_footing(-1 if shift else 1)
    if turns:
        yaw_deg = placement.attitude.yaw_deg + _TURN_STEP_DEG * turns
        placement.attitude = replace(placement.attitude, yaw_deg=(yaw_deg + 180) % 360 - 180)
    if tilts:
        placement.tilt_by(_TILT_STEP_DEG * tilts)
    heights = HEIGHTS_MM[placement.grip]
    placement.slide_height_mm = max(heights.low, min(heights.high, placement.slide_height_mm + rise_mm))
    return 0 if shift or control or is_sliding else user.wheel
