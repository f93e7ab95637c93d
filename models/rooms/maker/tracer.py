"""Path-traces a built room into a panorama, with Mitsuba."""

from collections.abc import Callable
from typing import Any

import drjit as dr
import mitsuba as mi
import numpy as np
import pyoidn

from kluster3d.look.panorama import Radiance
from kluster3d.look.solids import smooth_normals
from models.rooms.maker.stage import TABLE_HEIGHT, Finish, Lamp, Stage, Surface

# Passes over each strip of rows, from the zenith down. Cameras magnify those from +11° to −28°.
_PASSES = (1,) * 10 + (2,) * 4 + (5,) * 5 + (3,) * 2 + (2,) * 3 + (1,) * 8
_GOLDEN_RATIO = 0.6180339887
_BRIGHTEST_PATH = 6.0  # beyond which it would be a firefly
_COLOUR = {"type": "mesh_attribute", "name": "vertex_colour"}
_BSDFS: dict[Finish, dict[str, Any]] = {
    "matt": {"type": "diffuse", "reflectance": _COLOUR},
    "satin": {"type": "principled", "roughness": 0.45, "base_color": _COLOUR},
    "gloss": {"type": "principled", "roughness": 0.22, "base_color": _COLOUR},
    "waxed": {"type": "principled", "roughness": 0.3, "base_color": _COLOUR},
    "metal": {"type": "principled", "roughness": 0.35, "metallic": 1.0, "base_color": _COLOUR},
    "light": {"type": "diffuse", "reflectance": 0.0},
}


def trace(stage: Stage, rows: int, samples: int) -> Radiance:
    """Give the room's light. `rows` is a multiple of 32, and `samples` are those of a pixel in one pass."""
    mi.set_variant("llvm_ad_rgb")
    strip = _strip_tracer(stage, rows, samples)
    layers = [
        np.mean([strip(index, turn) for turn in range(passes)], axis=0)
        for index, passes in enumerate(_PASSES)
    ]
    reflected, albedo, normal, glow = np.concatenate(layers, axis=1)
    return np.asarray(_denoised(color=reflected, albedo=albedo, normal=normal) + glow)


def _strip_tracer(stage: Stage, rows: int, samples: int) -> Callable[[int, int], Radiance]:
    groups = {finish: [s for s in stage.surfaces if s.paint.finish == finish] for finish in _BSDFS}
    meshes: dict[str, Any] = {finish: _mesh(finish, group) for finish, group in groups.items() if group}
    seen = mi.load_dict({"type": "scene", **meshes})
    solid = {finish: mesh for finish, mesh in meshes.items() if finish != "light"}
    lightings = []
    for sunny, depth in ((False, 6), (True, 3)):  # apart, or a window's lamp would shut out the sun
        lamps = [_emitter(lamp) for lamp in stage.lamps if (lamp.kind == "sun") == sunny]
        if lamps:
            scene = mi.load_dict({"type": "scene", **solid, **{f"lamp-{i}": e for i, e in enumerate(lamps)}})
            paths = mi.load_dict({"type": "path", "max_depth": depth, "rr_depth": 3, "hide_emitters": True})
            lightings.append((scene, paths))
    height = rows // len(_PASSES)
    width = 2 * rows

    def strip(index: int, turn: int) -> Radiance:
        sampler = mi.load_dict({"type": "independent"})
        sampler.seed(dr.opaque(mi.UInt32, turn * len(_PASSES) + index), height * width * samples)
        lane = dr.arange(mi.UInt32, height * width * samples)
        pixel = lane // samples
        # A lattice within the pixel leaves no noise in what glows, which is not denoised.
        step = mi.Float(lane % samples) + dr.opaque(mi.Float, turn * samples + 0.5)
        below = step / dr.opaque(mi.Float, _PASSES[index] * samples)
        beside = step * _GOLDEN_RATIO
        down = (mi.Float(pixel // width) + dr.opaque(mi.Float, index * height) + below) / rows
        bearing = ((mi.Float(pixel % width) + beside - dr.floor(beside)) / width - 0.5) * 2 * np.pi
        level, up = dr.sincos(down * np.pi)
        heading = mi.Vector3f(level * dr.sin(bearing), level * dr.cos(bearing), up)
        hit = seen.ray_intersect(mi.Ray3f(mi.Point3f(0, 0, TABLE_HEIGHT), heading))
        albedo, glow = (hit.shape.eval_attribute_3(f"vertex_{name}", hit) for name in ("colour", "glow"))
        # Each path starts just short of what is seen, and so passes the lamps' own bodies.
        ray = mi.RayDifferential3f(mi.Ray3f(hit.p - heading * 1e-3, heading))
        reflected = sum(
            paths.sample(lit, sampler, ray, None, dr.max(albedo) > 0)[0] for lit, paths in lightings
        )
        reflected *= dr.minimum(mi.Float(1), _BRIGHTEST_PATH / (dr.max(reflected) + 1e-9))
        normal = hit.sh_frame.n * dr.select(hit.wi.z > 0, 1, -1)
        layers = [mi.Color3f(layer) for layer in (reflected, albedo, normal, glow)]
        dr.eval(layers)
        sums = [[dr.block_sum(channel, samples) for channel in layer] for layer in layers]
        means: Radiance = np.nan_to_num(np.array(sums) / samples)
        return means.reshape(4, 3, height, width).transpose(0, 2, 3, 1)

    return strip


def _mesh(finish: Finish, surfaces: list[Surface]) -> Any:
    starts = np.cumsum([0] + [len(surface.vertices) for surface in surfaces])
    vertices = np.vstack([surface.vertices for surface in surfaces])
    faces = np.vstack([surface.faces + start for surface, start in zip(surfaces, starts, strict=False)])
    colours = np.vstack([surface.colours for surface in surfaces])
    glows = np.repeat([surface.paint.glow for surface in surfaces], np.diff(starts))[:, None]
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict({"type": "twosided", "inner": _BSDFS[finish]})
    mesh = mi.Mesh(finish, len(vertices), len(faces), properties, has_vertex_normals=True)
    most_reflected = 0.0 if finish == "light" else 0.9
    mesh.add_attribute("vertex_colour", 3, np.minimum(colours, most_reflected).ravel())
    mesh.add_attribute("vertex_glow", 3, (colours * glows).ravel())
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"] = vertices.astype(np.float32).ravel()
    buffers["faces"] = faces.astype(np.uint32).ravel()
    buffers.update()
    buffers["vertex_normals"] = (smooth_normals(vertices, faces) + 1e-6).astype(np.float32).ravel()
    buffers.update()
    return mesh


def _emitter(lamp: Lamp) -> dict[str, Any]:
    strength = {"type": "rgb", "value": lamp.strength.tolist()}
    frame = mi.ScalarTransform4f(lamp.frame)
    area = 4 * np.prod(np.linalg.norm(lamp.frame[:3, :2], axis=0))
    power = lamp.strength.mean() * {"point": 4, "spot": 0.7, "panel": area, "sun": 1}[lamp.kind]
    emitter = {"sampling_weight": float(power**0.6)}
    if lamp.kind == "panel":
        surface = {"type": "area", "radiance": strength, **emitter}
        return {"type": "rectangle", "to_world": frame, "emitter": surface}
    settings: dict[str, dict[str, Any]] = {
        "point": {"type": "point", "intensity": strength},
        "spot": {"type": "spot", "intensity": strength, "cutoff_angle": 34.0, "beam_width": 8.0},
        "sun": {"type": "directional", "irradiance": strength},
    }
    return {"to_world": frame, **settings[lamp.kind], **emitter}


def _denoised(**layers: Radiance) -> Radiance:
    margin = 32  # from the far side, so that no seam shows
    images = {
        name: np.pad(layer, ((0, 0), (margin, margin), (0, 0)), "wrap") for name, layer in layers.items()
    }
    images = {name: np.ascontiguousarray(image, np.float32) for name, image in images.items()}
    images["output"] = np.empty_like(images["color"])
    with pyoidn.Device(pyoidn.OIDN_DEVICE_TYPE_CPU) as device:
        device.commit()
        denoiser = pyoidn.Filter(device, pyoidn.OIDN_FILTER_TYPE_RT)
        for name, image in images.items():
            denoiser.set_image(name, image, pyoidn.OIDN_FORMAT_FLOAT3)
        denoiser.set_bool("hdr", True)
        denoiser.commit()
        denoiser.execute()
        denoiser.release()
    return np.asarray(np.maximum(images["output"][:, margin:-margin], 0))
