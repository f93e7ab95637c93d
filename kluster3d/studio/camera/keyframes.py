"""Cameras that move."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal

import numpy as np
from scipy.interpolate import PchipInterpolator

from kluster3d.formats.shot import Camera
from kluster3d.model.geometry import MM, Floats, vec3

_TURNTABLE_KEYS = 72
_DOLLY_BACK = 0.22
_DOLLY_TURN_DEG = 12
_GLIDING = "distance_mm", "yaw_deg", "pitch_deg", "lens_mm", "f_number", "focus_mm"

StoneGroup = tuple[int, ...] | Literal["kluster"]
Followed = Callable[[StoneGroup, float], Floats]  # where its middle is, at a time of the film


class CameraPath:
    """Smooth, and never overshooting a keyframe. Before a cut it stands at the last one."""

    def __init__(self, keyframes: Sequence[Camera], followed: Followed) -> None:
        starts = [0, *(index for index, key in enumerate(keyframes) if key.cut and index), len(keyframes)]
        self._moves = [_Move(keyframes[first:after], followed) for first, after in pairwise(starts)]
        self.cuts = [move.keyframes[0].time_s for move in self._moves[1:]]

    def at(self, film_s: float) -> Camera:
        return self._moves[bisect_right(self.cuts, film_s)].at(film_s)


class _Move:
    def __init__(self, keyframes: Sequence[Camera], followed: Followed) -> None:
        self.keyframes = keyframes
        self._followed = followed
        self._groups = list(dict.fromkeys(key.follow for key in keyframes if key.follow))
        values = [
            (
                *key.target_mm,
                *(getattr(key, name) or 0 for name in _GLIDING[:-1]),
                key.focus_mm or key.distance_mm,
                *(key.follow == group for group in self._groups),
            )
            for key in keyframes
        ]
        self._first = np.array(values[0])
        self._curve = (
            PchipInterpolator([key.time_s for key in keyframes], values) if len(values) > 1 else None
        )

    def at(self, film_s: float) -> Camera:
        first = self.keyframes[0]
        last = self.keyframes[-1]
        values = self._curve(np.clip(film_s, first.time_s, last.time_s)) if self._curve else self._first
        target, rest, shares = np.split(values, (3, 3 + len(_GLIDING)))
        for group, share in zip(self._groups, shares, strict=True):
            target = target + share * self._followed(group, film_s) / MM
        return first.model_copy(
            update={"target_mm": vec3(target), **dict(zip(_GLIDING, rest.tolist(), strict=True))}
        )


def turntable(camera: Camera, pivot: Floats, seconds: float) -> list[Camera]:
    """Once round, so that the film loops."""
    centre = complex(*pivot[:2]) / MM
    (x, y, z) = camera.target_mm
    keyframes = []
    for share in np.linspace(0, 1, _TURNTABLE_KEYS + 1).tolist():
        target = complex(centre + (complex(x, y) - centre) * np.exp(2j * np.pi * share))
        values = {"target_mm": (target.real, target.imag, z), "yaw_deg": camera.yaw_deg % 360 + 360 * share}
        keyframes.append(camera.model_copy(update={"time_s": share * seconds, **values}))
    return keyframes


def dolly(camera: Camera, seconds: float) -> list[Camera]:
    """In from further back and a little aside, keeping the focus."""
    back = camera.distance_mm * _DOLLY_BACK
    start = {
        "time_s": 0.0,
        "distance_mm": camera.distance_mm + back,
        "focus_mm": (camera.focus_mm or camera.distance_mm) + back,
        "yaw_deg": camera.yaw_deg - _DOLLY_TURN_DEG,
    }
    return [camera.model_copy(update=start), camera.model_copy(update={"time_s": seconds})]
