"""Steers the camera of a photo."""

from math import dist

import numpy as np

from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON
from kluster3d.app.table.camera import ZOOM_STEP, orbiting
from kluster3d.formats.shot import Camera
from kluster3d.look.optics import FILM_MM, Optics, shot_optics
from kluster3d.model.display import ShotName
from kluster3d.model.geometry import MM, Floats, Vec2, vec2, vec3
from kluster3d.studio.camera.framing import Composition, focus_points
from kluster3d.studio.subject import Subject
from kluster3d.view.camera import OrbitCamera

_STONE_RADIUS = 11 * MM
_FACE = 5 * MM
_CLICK_PIXELS = 5  # a press that strays further is a drag
_FURTHEST_TARGET_MM = 1000
_DISTANCES_MM = (60, 10_000)


class PhotoCamera:
    """It starts with the game's view, and keeps one point in focus wherever it goes."""

    def __init__(self, seen_by: OrbitCamera, subject: Subject) -> None:
        self._subject = subject
        view = seen_by.now
        self.corner: Vec2 = (0.0, 0.0)  # of the photograph in the window, in pixels
        self.size = seen_by.size
        self.sharp: Floats = np.array((view.x, view.y, 0.0))
        self._camera = Camera(lens_mm=min(300, round(FILM_MM * seen_by.focal_length / min(seen_by.size))))
        self._set(np.array((view.x, view.y, 0.0)) / MM, view.distance / MM, view.yaw_deg, view.pitch_deg)
        self._pressed_at: Vec2 | None = None
        self._dragging = False

    @property
    def camera(self) -> Camera:
        depth_mm = float(shot_optics(self._camera, self.size).depths(self.sharp)) / MM
        return self._camera.with_values(focus_mm=round(max(20.0, depth_mm), 1))

    @property
    def optics(self) -> Optics:
        return shot_optics(self.camera, self.size)

    def change_lens(self, lens_mm: float) -> None:
        """Stepping back or closer, so that the framing stays."""
        old = self._camera
        self._camera = self._camera.with_values(lens_mm=lens_mm)
        self._set(
            np.array(old.target_mm), old.distance_mm * lens_mm / old.lens_mm, old.yaw_deg, old.pitch_deg
        )

    def change_aperture(self, f_number: float) -> None:
        self._camera = self._camera.with_values(f_number=f_number)

    def frame(self, name: ShotName) -> None:
        self._camera = Composition(name, self._subject, focus_points(self._subject)).camera(self.size)
        optics = shot_optics(self._camera, self.size)
        self.sharp = optics.eye + optics.axes[1] * optics.focus

    def turn_to_next_stone(self) -> None:
        """For those who have no pointer."""
        camera = self._camera
        centres = self._subject.centres
        if len(centres):
            gaps = np.linalg.norm(centres - self.sharp, axis=1)
            centre = centres[(gaps.argmin() + (gaps.min() < _STONE_RADIUS)) % len(centres)]
            self._set(centre / MM, camera.distance_mm, camera.yaw_deg, camera.pitch_deg)
            self.sharp = centre - self.optics.axes[1] * _FACE

    def steer(self, ui: Ui) -> None:
        user = ui.input
        camera = self._camera
        self._follow_button(ui)
        panning = user.is_down(MIDDLE_BUTTON) or (self._dragging and user.is_down("shift"))
        turn, rise = orbiting(ui, not panning and (self._dragging or user.is_down(RIGHT_BUTTON)))
        zoom = ZOOM_STEP ** (user.wheel * (not ui.covered) + user.steps(Action.ZOOM_OUT, Action.ZOOM_IN, 8))
        target = np.array(camera.target_mm)
        if panning and user.pointer:
            now = vec2(np.subtract(user.pointer, self.corner))
            target += (
                self.optics.on_table(vec2(np.subtract(now, user.drag))) - self.optics.on_table(now)
            ) / MM
        if turn or rise or zoom != 1 or panning:
            self._set(target, camera.distance_mm * zoom, camera.yaw_deg + turn, camera.pitch_deg + rise)
        if user.did(Action.NEXT_STONE):
            self.turn_to_next_stone()

    def _follow_button(self, ui: Ui) -> None:
        user = ui.input
        if LEFT_BUTTON in user.pressed and not ui.covered:
            self._pressed_at = user.pointer
        if not self._pressed_at or not user.pointer:
            return
        self._dragging |= dist(self._pressed_at, user.pointer) > _CLICK_PIXELS
        if not user.is_down(LEFT_BUTTON):
            self.sharp = (
                self.sharp
                if self._dragging
                else self._seen_at(vec2(np.subtract(self._pressed_at, self.corner)))
            )
            self._pressed_at = None
            self._dragging = False

    def _seen_at(self, pixel: Vec2) -> Floats:
        """The near face of a stone, or else the table."""
        optics = self.optics
        centres = self._subject.centres
        depths = optics.depths(centres)
        ray = optics.ray(pixel)
        hit = np.linalg.norm(optics.eye + depths[:, None] * ray - centres, axis=1) < _STONE_RADIUS
        return optics.eye + ray * (depths[hit].min() - _FACE) if hit.any() else self.optics.on_table(pixel)

    def _set(self, target_mm: Floats, distance_mm: float, yaw_deg: float, pitch_deg: float) -> None:
        low = (-_FURTHEST_TARGET_MM, -_FURTHEST_TARGET_MM, 0)
        self._camera = self._camera.with_values(
            target_mm=vec3(np.round(np.clip(target_mm, low, _FURTHEST_TARGET_MM), 1)),
            distance_mm=round(float(np.clip(distance_mm, *_DISTANCES_MM)), 1),
            yaw_deg=round((yaw_deg + 180) % 360 - 180, 1),
            pitch_deg=round(max(3.0, min(90.0, pitch_deg)), 1),
        )
