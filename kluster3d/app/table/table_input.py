"""Hands the mouse, the keys and the gamepad to the stone, the cord or the camera."""

from collections.abc import Callable
from math import dist

from kluster3d.app.gui.pointer import steer_pointer
from kluster3d.app.gui.widgets import Focus, Ui
from kluster3d.app.input.bindings import Action, Menu
from kluster3d.app.input.state import LEFT_BUTTON, RIGHT_BUTTON, Input
from kluster3d.app.table.carrying import waiting_spot
from kluster3d.app.table.connection import TableConnection
from kluster3d.app.table.handles import Handles
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.app.table.presenter import TablePresenter
from kluster3d.app.table.stone_keys import use_keys
from kluster3d.model.geometry import MM
from kluster3d.view.camera import OrbitCamera

STONE_REACH = 11 * MM  # from its centre, for pointing at it


class TableInput:
    def __init__(
        self,
        table: TableConnection,
        placement: PlacementController,
        presenter: TablePresenter,
        camera: OrbitCamera,
    ) -> None:
        self._table = table
        self._placement = placement
        self._presenter = presenter
        self._camera = camera
        self.focus = Focus(index=None)
        self.handles = Handles(placement, camera)
        self._looking_around = False

    @property
    def seated_stone_at_pointer(self) -> int | None:
        frame = self._table.frame
        placement = self._placement
        if (
            frame.seat is None
            or frame.by_computer
            or placement.doing
            or placement.target() is not Target.OUTSIDE
        ):
            return None
        return self._presenter.stacked_stone_at(placement.point, frame.seat)

    def update(self, ui: Ui, claims_press: Callable[[], bool]) -> None:
        """`claims_press` is offered each press first."""
        user = ui.input
        on_buttons = self._keys_are_on_buttons(ui)
        if self._table.frame.by_computer:
            if not on_buttons:
                self._presenter.camera.steer(ui, user.is_down(LEFT_BUTTON) and not ui.covered, user.wheel)
            return
        if not on_buttons:
            self._play(ui, claims_press)
        spot = waiting_spot(self._placement.point, self._table.frame.snapshot.cord, self._camera, ui)
        self._placement.follow(user.elapsed_s, spot)

    def _play(self, ui: Ui, claims_press: Callable[[], bool]) -> None:
        user = ui.input
        placement = self._placement
        free = placement.doing is not None or not (
            ui.covered or self.focus.dragging is not None or self._looking_around
        )
        pixel = steer_pointer(ui)
        if free and not self.handles.is_pinned:
            edge = self._table.record.setup.table.half_size
            x, y = self._camera.point_under(pixel)
            placement.point = max(-edge, min(edge, x)), max(-edge, min(edge, y))
        if not self.handles.update(ui, may_pin=not self._is_on_a_stone) and free:
            self._offer_press(user, claims_press)
        is_acting = placement.doing or placement.landing
        if (
            user.did(Action.LIFT)
            or (is_acting and RIGHT_BUTTON in user.pressed)
            or (placement.doing and user.interrupted)
        ):
            placement.cancel()
        if not user.is_down(LEFT_BUTTON) and not user.holds(Action.PRESS):
            self._looking_around = False
            placement.release()
        self._presenter.camera.steer(ui, self._looking_around, use_keys(user, placement))

    @property
    def _is_on_a_stone(self) -> bool:
        """In a sandbox, the right button removes it."""
        poses = self._table.frame.layout.stones.values()
        return any(dist(pose.position[:2], self._placement.point) < STONE_REACH for pose in poses)

    def _offer_press(self, user: Input, claims_press: Callable[[], bool]) -> None:
        if (LEFT_BUTTON in user.pressed or user.did(Action.PRESS)) and not claims_press():
            self._press(by_mouse=LEFT_BUTTON in user.pressed)

    def _keys_are_on_buttons(self, ui: Ui) -> bool:
        """Tab sends the keys to the buttons on screen, and Escape or the mouse takes them back."""
        if self.focus.index is None and ui.input.did(Menu.NEXT):
            self._placement.cancel()
            self.focus.index = 0
        elif ui.input.did(Menu.BACK) or ui.input.device == "mouse":
            self.focus.index = None
        return self.focus.index is not None

    def _press(self, by_mouse: bool) -> None:
        placement = self._placement
        if (stone := self.seated_stone_at_pointer) is not None:
            placement.choose(stone)
        elif placement.target() is Target.OUTSIDE:
            self._looking_around = by_mouse
        else:
            placement.press()
        if placement.doing:
            self._presenter.announcer.dismiss()
