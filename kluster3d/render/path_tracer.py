"""Traces pictures with Mitsuba, and cleans them with Open Image Denoise."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache
from math import atan, degrees
from typing import Any

import mitsuba as mi
import numpy as np
import pyoidn
from scipy.ndimage import distance_transform_edt

from kluster3d.look.description import Arrangement, Scenery, placed_parts
from kluster3d.look.details import Details
from kluster3d.look.materials import mean_colour
from kluster3d.look.optics import Optics
from kluster3d.look.room import LEAST_BLUR, Room, dome_radiance
from kluster3d.model.errors import KlusterError
from kluster3d.render.mitsuba_parts import SCALE, bitmap, mitsuba_mesh, mitsuba_meshes
from kluster3d.render.renderer import Assignment, Moment, Progress, Shelf
from kluster3d.render.tone_mapping import LinearImage, Pixels, tone_map

_SAMPLES_AT_ONCE = 8
_UNTINTED = (1.0, 1.0, 1.0)  # The floor under a backdrop is grey, whatever colour is shown.
_PROBE = (
    "import mitsuba as mi; mi.set_variant('llvm_ad_rgb');"
    " print(mi.render(mi.load_dict(mi.cornell_box()), spp=1).array[0])"
)


class PathTracer:
    """Follows the `Renderer` protocol. It takes the middle of the shutter's time, so nothing blurs."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment

    def render(self, moment: Moment, progress: Progress, shelf: Shelf | None = None) -> Callable[[], Pixels]:
        assignment = self._assignment
        arrangement, optics = moment(0.5)
        light, shade = _light_and_shade(assignment.scenery, arrangement, optics, assignment.passes, progress)
        return lambda: tone_map(light, shade, assignment.finish, (0, 0), assignment.size, assignment.bits)

    def close(self) -> None:
        """Do nothing, since Mitsuba's objects last only as long as one picture."""


def _light_and_shade(
    scenery: Scenery,
    arrangement: Arrangement,
    optics: Optics,
    samples: int,
    progress: Progress,
) -> tuple[LinearImage, LinearImage | None]:
    """Return the light, premultiplied by its coverage; and on a seamless backdrop, the shade."""
    mi.set_variant(variant())
    mi.set_log_level(mi.LogLevel.Error)
    sensor = {"sensor": _sensor(optics)}
    table = scenery.table(2)
    parts = [*table, *placed_parts(scenery, arrangement, Details(optics))]
    table_colour = mean_colour(table[0].material) if table else _UNTINTED
    solids = sensor | mitsuba_meshes(parts, optics.eye, table_colour)
    things = solids
    if scenery.seamless:
        floor = {"type": "diffuse", "reflectance": bitmap(np.reshape(scenery.seamless, (1, 1, 3)))}
        size = mi.ScalarTransform4f().scale(60 * SCALE)
        things = solids | {"floor": {"type": "rectangle", "to_world": size, "bsdf": floor}}
    traced = _traced(things | {"room": _room_light(scenery.room)}, samples, progress)
    light = traced[..., :3]
    cover = traced[..., 3:]
    if cover.min() < 1 and not scenery.seamless:
        light = light + (1 - cover) * _direct(sensor | {"dome": _dome(scenery, optics)}, 8)[..., :3]
    light = _denoised(np.ascontiguousarray(light), _colours(things))
    if not scenery.seamless:
        return np.dstack([light, np.ones_like(cover)]), None
    cover = _coverage(solids)
    # Under an edge, the floor is taken to be as it is just beside it.
    beside = light[
        tuple(distance_transform_edt(cover[..., 0] > 0, return_distances=False, return_indices=True))
    ]
    shade = np.minimum(1, beside / (0.96 * np.array(scenery.seamless) + 1e-6)).astype(np.float32)
    return np.dstack([np.maximum(0, light - beside * (1 - cover)), cover]), shade


@cache
def variant() -> str:
    """Return the fastest variant of Mitsuba that works here.

    With some versions of LLVM the fast one aborts the process, and only once it renders.
    """
    works = subprocess.run([sys.executable, "-c", _PROBE], capture_output=True).returncode == 0
    return "llvm_ad_rgb" if works else "scalar_rgb"


def _scene(things: dict[str, Any]) -> Any:
    return mi.load_dict({"type": "scene", **things})


def _traced(things: dict[str, Any], samples: int, progress: Progress) -> LinearImage:
    scene = _scene(things)
    path = mi.load_dict({"type": "path", "max_depth": 7, "hide_emitters": True})
    total = np.zeros(1, np.float32)
    for done in range(0, samples, _SAMPLES_AT_ONCE):
        count = min(_SAMPLES_AT_ONCE, samples - done)
        total = total + np.array(mi.render(scene, integrator=path, spp=count, seed=done)) * count
        progress((done + count) / samples)
    return total / np.float32(samples)


def _direct(things: dict[str, Any], samples: int) -> LinearImage:
    """Return the light of what glows, with no bounces."""
    return np.array(
        mi.render(_scene(things), integrator=mi.load_dict({"type": "path", "max_depth": 1}), spp=samples)
    )


def _coverage(things: dict[str, Any]) -> LinearImage:
    """Return the share of each pixel that the things cover. A path with no bounces would give none."""
    return np.array(mi.render(_scene(things), integrator=mi.load_dict({"type": "depth"}), spp=32))[..., 3:]


def _colours(things: dict[str, Any]) -> LinearImage:
    """Return the things' colours under an even sky, to guide the denoiser.

    Mitsuba's own albedo pass is twenty times as slow.
    """
    scene = _scene({**things, "sky": {"type": "constant"}})
    direct = mi.load_dict({"type": "direct", "emitter_samples": 0, "bsdf_samples": 1})
    return np.ascontiguousarray(np.array(mi.render(scene, integrator=direct, spp=16))[..., :3].clip(0, 1))


def _denoised(light: LinearImage, colours: LinearImage) -> LinearImage:
    clean = np.empty_like(light)
    with pyoidn.Device(pyoidn.OIDN_DEVICE_TYPE_CPU) as device:
        device.commit()
        denoiser = pyoidn.Filter(device, pyoidn.OIDN_FILTER_TYPE_RT)
        for name, image in (("color", light), ("albedo", colours), ("output", clean)):
            denoiser.set_image(name, image, pyoidn.OIDN_FORMAT_FLOAT3)
        denoiser.set_bool("hdr", True)
        denoiser.commit()
        denoiser.execute()
        denoiser.release()
        if problem := device.get_error():
            raise KlusterError(f"the denoiser failed: {problem}")
    return clean


def _sensor(optics: Optics) -> dict[str, Any]:
    eye = optics.eye * SCALE
    return {
        "type": "thinlens",
        "fov": degrees(2 * atan(optics.size[0] / 2 / optics.focal_length)),
        "aperture_radius": optics.aperture * SCALE,
        "focus_distance": optics.focus * SCALE,
        "far_clip": 1000 * SCALE,
        "to_world": mi.ScalarTransform4f().look_at(
            eye.tolist(), (eye + optics.axes[1]).tolist(), optics.axes[2].tolist()
        ),
        "film": {
            "type": "hdrfilm",
            "width": optics.size[0],
            "height": optics.size[1],
            "pixel_format": "rgba",
            "rfilter": {"type": "box"},  # the denoiser needs each pixel's noise to be its own
        },
    }


def _room_light(room: Room) -> dict[str, Any]:
    """Return the room in Mitsuba's layout of an environment map."""
    turn, down = np.meshgrid((np.arange(2048) + 0.5) * np.pi / 1024, np.linspace(0, np.pi, 1024))
    rays = np.dstack([np.sin(turn) * np.sin(down), np.cos(down), -np.cos(turn) * np.sin(down)])
    return {"type": "envmap", "bitmap": mi.Bitmap(room.radiance(rays, 2048))}


def _dome(scenery: Scenery, optics: Optics) -> Any:
    glow = {
        "type": "area",
        "radiance": bitmap(dome_radiance(scenery.room.name, scenery.half_size, LEAST_BLUR)),
    }
    return mitsuba_mesh(
        "room", scenery.room.dome(float(np.linalg.norm(optics.eye))), emitter=mi.load_dict(glow)
    )
