"""The words that tell what the pointer and its button would do."""

from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import Input
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.text import tr


def with_way_to_buttons(ui: Ui, hint: str) -> str:
    """Gives a gamepad's hint, which also tells how to reach the buttons on screen, or how to leave them."""
    if ui.focus.index is None:
        return hint + "  ·  " + tr("R3: the buttons on screen")
    press = ui.input.bindings.name(Action.PRESS, pad=True)
    back = ui.input.bindings.name(Action.LIFT, pad=True)
    return tr("D-pad: choose  ·  {press}: press  ·  {back}: back to the table", press=press, back=back)


def pointer_hint(user: Input, placement: PlacementController, is_pinned: bool) -> str:
    """Gives what the pointer and its button would do now."""
    target = placement.target()
    press, lift = (user.bindings.name(action, user.device == "pad") for action in (Action.PRESS, Action.LIFT))
    if user.device == "mouse":
        press = tr("Click")
        lift = tr("Right-click or {key}", key=lift)
    if placement.is_feeling:
        return tr("Feel the stone below yours  ·  Release: lift yours away")
    if placement.doing is Target.TABLE and target is Target.TABLE:
        if placement.grip == "real" and not placement.is_touching:
            return tr("Steer against the pull, and wait for the table  ·  {lift}: lift it away", lift=lift)
        return tr("Release: let go  ·  {lift}: lift the stone away", lift=lift)
    if is_pinned:
        return tr("Drag a handle to turn or tilt  ·  Press on the stone to set it down  ·  Elsewhere: unpin")
    if target is Target.CORD:
        return tr("Hold and drag to move the cord. It can push stones.")
    if target is Target.OUTSIDE and user.device == "mouse" and placement.doing is None:
        return tr("Stones go inside the loop  ·  Click one of yours to take it  ·  Drag here to look around")
    if target is Target.OUTSIDE:
        return tr("A stone can only be let go inside the loop.")
    if placement.stone_below and not placement.lingering:
        return tr("Hold: feel this stone from above, or tip it if it stands")
    if placement.attitude.stance != "flat" and user.device == "mouse":
        return tr("Hold: lower it gently  ·  Right-click: pin it here, with handles to turn and tilt it")
    if placement.attitude.stance != "flat" and placement.grip == "real":  # A dropped stone would topple.
        return tr("Hold {press}: lower it gently, and let go when it touches", press=press)
    if placement.grip == "real":
        return tr(
            "{press}: drop it quickly  ·  Hold: lower it gently, and let go when it touches", press=press
        )
    return tr(
        "{press}: set the stone down  ·  Hold: slide it just above the table and feel the field", press=press
    )
