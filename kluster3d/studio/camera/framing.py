"""The named shots, which frame themselves for any subject and any aspect ratio."""

from dataclasses import dataclass
from itertools import product
from math import atan2, degrees

import numpy as np
from scipy.sparse.csgraph import connected_components

from kluster3d.formats.shot import Camera
from kluster3d.look.optics import FILM_MM, Optics, Size, shot_optics
from kluster3d.model.display import ShotName, shape_of
from kluster3d.model.geometry import MM, Floats, vec3
from kluster3d.studio.subject import Subject

_CAMERAS = {
    "hero": Camera(pitch_deg=31, lens_mm=70, f_number=16),
    "top": Camera(pitch_deg=90, lens_mm=85, f_number=16),
    "macro": Camera(pitch_deg=27, lens_mm=100, f_number=32),
    "low": Camera(pitch_deg=6, lens_mm=85, f_number=16),
    "lineup": Camera(pitch_deg=62, lens_mm=70, f_number=22),
    "pack": Camera(pitch_deg=47, lens_mm=90, f_number=64),
    "contents": Camera(pitch_deg=56, lens_mm=160, f_number=64),
    "lifestyle": Camera(pitch_deg=21, lens_mm=62, f_number=9),
}
_STEEPER_IF_UPRIGHT_DEG = {"hero": 14, "lineup": 14, "macro": 14, "lifestyle": 5}
_LOWER_FOR_PAPERWARE_DEG = 12  # so that its front is seen
_F_NUMBER_FOR_PAPERWARE = 22  # at least, so that its print can be read
_AROUND_STAR = {"hero": 30 * MM, "macro": 20 * MM, "low": 36 * MM}
_STONE = 13 * MM  # radii
_SHADOW = 26 * MM  # radii
_HERO_REACH = 215 * MM
_HERO_WIDTH = 60 * MM
_FACES_BEFORE_CENTRES = 5 * MM
_TOUCHING = 27 * MM
_ROD = 50 * MM
_FILL = 0.9
_MOST_NUDGE = 0.07  # of the view, in and out and to each side
_SCENE_SIDES = {
    "wide": 0.185,
    "square": 0.135,
    "upright": 0.095,
}  # m, to each side of a lifestyle shot's middle
_SPARE_BELOW = 0.3  # of a close shot's spare height: what lies behind is better to look at than bare table


@dataclass(frozen=True, eq=False)
class Composition:
    name: ShotName
    subject: Subject
    focus: Floats  # the points that the picture is about
    whole: bool = False  # a hero shot then crops nothing, as a cut-out needs
    fill: float = _FILL  # the share of the picture's width or height that the subject takes
    tilt_deg: float = 0.0  # from the usual pitch

    @property
    def pivot(self) -> Floats:
        points = self.focus if self._is_close else _everything(self.subject, _STONE)
        return np.asarray((points.min(axis=0) + points.max(axis=0)) / 2)

    def camera(self, size: Size, revolving: bool = False) -> Camera:
        """A `revolving` one keeps what matters in view all the way round the pivot."""
        name = self.name
        usual = _CAMERAS[name]
        pitch_deg = usual.pitch_deg + self.tilt_deg
        f_number = min(128, 2 * usual.f_number) if self.whole else usual.f_number
        if size[1] > size[0]:
            pitch_deg += _STEEPER_IF_UPRIGHT_DEG.get(name, 0)
        if self.subject.paperware:
            pitch_deg -= 0 if name == "lifestyle" else _LOWER_FOR_PAPERWARE_DEG
            f_number = max(f_number, _F_NUMBER_FOR_PAPERWARE)
        yaw_deg = _best_yaw(self.subject, self.focus) if name in _AROUND_STAR else 0
        camera = usual.with_values(yaw_deg=yaw_deg, pitch_deg=pitch_deg, f_number=f_number)
        points = self._in_view(shot_optics(camera, size), revolving)
        if revolving:
            radius = float(np.linalg.norm((points - self.pivot)[:, :2], axis=1).max())
            points = np.vstack(
                [
                    _rings(self.pivot[None], radius),
                    balls(self.focus, _STONE) * (0, 0, 1) + self.pivot * (1, 1, 0),
                    _swept(self.subject.props, self.pivot),
                ]
            )
        spare_below = 0.4 if name == "lifestyle" else _SPARE_BELOW if self._is_close else 0.5
        camera = fitted(camera, points, size, spare_below, self.fill)
        if (self._is_close or name == "lifestyle") and not revolving:
            camera = _clear_of_edges(camera, self.subject.centres, size)
        sharp = (
            self.focus
            if self._is_close
            else np.array([(0, -0.04, 0)])
            if name == "lifestyle"
            else self.pivot[None]
        )
        focus = float(np.median(shot_optics(camera, size).depths(sharp))) - _FACES_BEFORE_CENTRES
        return camera.with_values(focus_mm=round(max(20.0, focus / MM), 1))

    @property
    def _is_close(self) -> bool:
        return self.name in _AROUND_STAR and not (self.whole and self.name == "hero")

    def _in_view(self, optics: Optics, revolving: bool) -> Floats:
        if self.name in ("pack", "contents"):
            return self.subject.outline
        if self.name == "lifestyle":  # the near half of the loop, and the air above it where the hand will be
            side = _SCENE_SIDES[shape_of(optics.size)]
            near = self.subject.snapshot.cord[:, 1].min(initial=-0.12)
            scene = [(-side, -0.03, 0), (side, -0.03, 0), (0, near - 0.01, 0), (0, -0.03, 0.125)]
            stacked = self.subject.arrangement.centres if self.subject.shown else np.zeros((0, 3))
            return np.vstack([scene, self.subject.props, balls(stacked, _STONE)])
        if not self._is_close:
            return _everything(self.subject, _SHADOW if self.whole else _STONE)
        focus = self.focus
        middle = self.focus.mean(axis=0)
        centres = self.subject.centres
        points = [balls(focus, _STONE * 0.8), _rings(focus, _AROUND_STAR[self.name])]
        if self.name == "hero":  # with the stones behind it
            near = centres[np.linalg.norm(centres - middle, axis=1) < _HERO_REACH]
            behind = balls(near[abs((near - middle) @ optics.axes[0]) < _HERO_WIDTH], _STONE)
            points += [_rings(middle[None], 2 * _HERO_WIDTH)] if revolving else [behind]
            points.append(middle + np.outer((-1, 1), optics.axes[0]) * _HERO_WIDTH)
        if self.name == "low":  # more of what lies behind than of the table in front
            points.append(middle[None] + (0, 0, 30 * MM))
        return np.vstack(points)


def focus_points(subject: Subject) -> Floats:
    """The largest clump, or else the stone that stands tallest. The held stone is no part of it."""
    lying = [pose.position for stone, pose in subject.poses.items() if stone != subject.snapshot.held]
    if not lying:
        return np.array(
            [(*subject.snapshot.cord[0], 0.0)] if len(subject.snapshot.cord) else [(0.0, 0.0, 0.0)]
        )
    centres = np.array(lying)
    labels = connected_components(np.linalg.norm(centres[:, None] - centres, axis=2) < _TOUCHING)[1]
    merits = np.bincount(labels)[labels] + centres[:, 2] - 0.01 * np.linalg.norm(centres[:, :2], axis=1)
    return np.asarray(centres[labels == labels[merits.argmax()]])


def _best_yaw(subject: Subject, focus: Floats) -> float:
    """From outside the loop, a little aslant, so that the cord is in front and the other stones behind."""
    middle = np.vstack([subject.snapshot.cord, subject.centres[:, :2], focus[:, :2]]).mean(axis=0)
    x, y = middle - focus[:, :2].mean(axis=0)
    yaw_deg = degrees(atan2(-x, y + 1e-4)) - 7
    along = np.linalg.svd(focus[:, :2] - focus[:, :2].mean(axis=0))[2][0]
    if np.ptp(focus[:, :2] @ along) > _ROD:  # which is not to be seen end on
        off_side = (yaw_deg - degrees(atan2(along[1], along[0])) + 90) % 180 - 90
        yaw_deg -= off_side - max(-35, min(35, off_side))
    return round(yaw_deg)


def _everything(subject: Subject, margin: float) -> Floats:
    cord = np.pad(subject.snapshot.cord, ((0, 0), (0, 1)))
    parts = [balls(subject.centres, _STONE), _rings(subject.centres, margin), _rings(cord, margin / 3)]
    points = np.vstack([*parts, _rings(subject.props[::6], margin / 3), subject.props])
    return points if len(points) else _rings(np.zeros((1, 3)), 0.1)


def balls(centres: Floats, radius: float) -> Floats:
    points = (centres[:, None] + np.vstack([np.eye(3), -np.eye(3)]) * radius).reshape(-1, 3)
    return np.asarray(np.maximum(points, (-np.inf, -np.inf, 0)))


def _clear_of_edges(camera: Camera, centres: Floats, size: Size) -> Camera:
    """Nudged so that each stone is in the picture or out of it, as far as a small move can do that."""
    right, _, up = shot_optics(camera, size).axes
    spans = np.array(size) / min(size) * FILM_MM / camera.lens_mm * camera.distance_mm

    def nudged(across: float, upwards: float, back: float) -> Camera:
        shift = (
            right * across * spans[0] + up * (1, 1, 0) * upwards * spans[1] / max(0.3, np.hypot(*up[:2])) ** 2
        )
        values = {"target_mm": vec3(np.round(camera.target_mm + shift, 1))}
        return camera.model_copy(
            update=values | {"distance_mm": round(camera.distance_mm * (1 + 2 * back), 1)}
        )

    def cost(nudge: tuple[float, float, float]) -> float:
        optics = shot_optics(nudged(*nudge), size)
        outside = (abs(optics.pixels(centres) - np.array(size) / 2) - np.array(size) / 2).max(axis=1)
        radii = 1.15 * _STONE * optics.focal_length / np.maximum(optics.depths(centres), MM)
        return float((abs(outside) < radii).sum() + 4 * np.abs(nudge).sum())

    steps = np.linspace(-0.5, 0.5, 5) * _MOST_NUDGE
    return nudged(
        *min(product(steps.tolist(), steps.tolist(), np.linspace(0, _MOST_NUDGE, 6).tolist()), key=cost)
    )


def _swept(points: Floats, pivot: Floats) -> Floats:
    """Return where some points pass as they go once round the pivot."""
    places = (points - pivot)[:, :2] @ (1, 1j)
    turned = np.outer(places, np.exp(1j * np.arange(24) * np.pi / 12)).ravel()
    return np.column_stack([turned.real + pivot[0], turned.imag + pivot[1], points[:, 2].repeat(24)])


def _rings(centres: Floats, radius: float) -> Floats:
    """On the table below each."""
    turn = np.arange(24) * np.pi / 12
    ring = np.column_stack([np.cos(turn), np.sin(turn), 0 * turn]) * radius
    return np.asarray(centres[:, None] * (1, 1, 0) + ring).reshape(-1, 3)


def fitted(
    camera: Camera, points: Floats, size: Size, spare_below: float = 0.5, fill: float = _FILL
) -> Camera:
    """As near as it can be with all the points in view."""
    optics = shot_optics(camera, size)
    right, forward, up = optics.axes @ points.T
    slopes = np.array(size) / 2 * fill / optics.focal_length
    middles = []
    backs = []
    for across, slope in zip((right, up), slopes, strict=True):  # where two sides of the view close on them
        high = (across - slope * forward).max()
        low = (across + slope * forward).min()
        middles.append((high + low) / 2)
        backs.append((low - high) / (2 * slope))
    rise = (backs[1] - min(backs)) * slopes[1] * (1 - 2 * spare_below)
    eye = np.array([middles[0], min(backs), middles[1] + rise]) @ optics.axes
    distance = min(float(forward.mean() - min(backs)), float(eye[2] / -optics.axes[1, 2]))
    target = np.maximum(eye + optics.axes[1] * distance, (-5, -5, 0))
    return camera.with_values(
        target_mm=vec3(np.round(target / MM, 1)), distance_mm=round(np.clip(distance / MM, 40, 50_000), 1)
    )
