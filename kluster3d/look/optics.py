"""A camera, at one picture size. SI units; pixels count from the top left corner."""

from dataclasses import dataclass
from math import cos, radians, sin

import numpy as np

from kluster3d.formats.shot import Camera
from kluster3d.model.geometry import MM, Floats, Vec2

Size = tuple[int, int]
FILM_MM = 24.0  # the shorter side


@dataclass(frozen=True, eq=False)
class Optics:
    eye: Floats
    axes: Floats  # right, forward and up, as rows
    size: Size
    focal_length: float  # in pixels
    focus: float
    aperture: float = 0.0  # its radius

    def depths(self, points: Floats) -> Floats:
        return np.asarray((points - self.eye) @ self.axes[1])

    def ray(self, pixel: Vec2) -> Floats:
        """Of the length that takes it one unit deeper."""
        right, down = (np.array(pixel) - np.array(self.size) / 2) / self.focal_length
        return np.asarray(np.array((right, 1, -down)) @ self.axes)

    def pixels(self, points: Floats) -> Floats:
        right, forward, up = self.axes @ (points - self.eye).T
        offsets = np.column_stack([right, -up]) * self.focal_length / np.maximum(forward, MM)[:, None]
        return np.asarray(offsets + np.array(self.size) / 2)

    def on_table(self, pixel: Vec2) -> Floats:
        """Where a pixel's ray meets the table's plane; far off, for one that looks over it."""
        ray = self.ray(pixel)
        return np.asarray(self.eye + ray * self.eye[2] / max(-ray[2], 0.02))

    def pixels_a_mm(self, points: Floats) -> Floats:
        """How finely each is seen: less where it is out of focus, and 0 well outside the picture."""
        depths = np.maximum(self.depths(points), MM)
        scales = self.focal_length * MM / depths
        outside = abs(self.pixels(points) - np.array(self.size) / 2) - np.array(self.size) / 2
        blurs = self.aperture * self.focal_length * abs(1 / self.focus - 1 / depths)
        return np.asarray(
            scales / np.maximum(1, blurs / 3) * (outside.max(axis=1) < 20 * scales) * (depths > MM)
        )


def camera_axes(yaw_deg: float, pitch_deg: float) -> Floats:
    """Right, forward and up, as rows. A yaw of 0 looks along +y."""
    yaw = radians(yaw_deg)
    pitch = radians(pitch_deg)
    return np.array(
        [
            (cos(yaw), sin(yaw), 0),
            (-sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), -sin(pitch)),
            (-sin(yaw) * sin(pitch), cos(yaw) * sin(pitch), cos(pitch)),
        ]
    )


def shot_optics(camera: Camera, size: Size) -> Optics:
    """The aperture never reaches down into the table."""
    axes = camera_axes(camera.yaw_deg, camera.pitch_deg)
    eye = (np.array(camera.target_mm) - axes[1] * camera.distance_mm) * MM
    focus = (camera.focus_mm or camera.distance_mm) * MM
    aperture = min(camera.lens_mm / camera.f_number / 2 * MM, float(eye[2]) / 2)
    return Optics(eye, axes, size, min(size) * camera.lens_mm / FILM_MM, focus, aperture)
