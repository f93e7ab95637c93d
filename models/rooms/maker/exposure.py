"""Turns a room's traced light into the files that `kluster3d.look.panorama` reads."""

from pathlib import Path

import numpy as np
from PIL import Image

from kluster3d.look.panorama import GAINS, GAMMA, STEPS_PER_STOP, Radiance, panorama_stem
from kluster3d.model.display import RoomName


def table_light(light: Radiance) -> Radiance:
    """Give the light that falls on a level surface, for each colour."""
    rows = len(light) // 2
    weights = np.sin((np.arange(rows) + 0.5) * np.pi / rows)
    return np.asarray(weights @ light[:rows].mean(axis=1) / weights.sum(), np.float32)


def exposed(light: Radiance, cast: float) -> Radiance:
    """Scale the light so that the table gets 1, and keep only the share `cast` of its colour cast."""
    balanced = light / table_light(light) ** (1 - cast)
    return np.asarray(balanced / table_light(balanced).mean(), np.float32)


def write_room(folder: Path, name: RoomName, light: Radiance) -> None:
    """Write the room's sharp panorama, and a soft one of half its width."""
    rows = len(light) // 2
    halved = light.reshape(rows, 2, 2 * rows, 2, 3).mean(axis=(1, 3))
    _write_panorama(folder / panorama_stem(name, sharp=True), light)
    _write_panorama(folder / panorama_stem(name, sharp=False), halved)


def _write_panorama(stem: Path, light: Radiance) -> None:
    stops = np.log2(np.maximum(light.max(axis=2), 1))
    steps = np.minimum(np.ceil(stops * STEPS_PER_STOP), 255).astype(np.uint8)
    colours = np.clip(light / GAINS[steps, None], 0, 1) ** (1 / GAMMA) * 255 + 0.5
    Image.fromarray(steps).save(stem.with_suffix(".png"), optimize=True)
    Image.fromarray(colours.astype(np.uint8)).save(
        stem.with_suffix(".jpg"), quality=96, subsampling=0, optimize=True
    )
