"""Carries out a production. A long one keeps its finished parts in a folder beside the output."""

import hashlib
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from kluster3d.files.disk import make_folder, move_into_place, replacing
from kluster3d.model.errors import BadInputError
from kluster3d.model.version import VERSION
from kluster3d.studio.captions import annotate
from kluster3d.studio.developing import Pixels
from kluster3d.studio.images import cropped, save_image
from kluster3d.studio.photographer import Photographer
from kluster3d.studio.production import Production
from kluster3d.studio.scenery import Scenery
from kluster3d.view.graphics import open_buffer

Progress = Callable[[float], None]  # told the share that is done
_ENCODING_WORK = 1.0  # of a frame, in passes

_host = cache(open_buffer)


class Parts:
    """Named by all that decides their pixels, so that another job's are never taken for this one's."""

    def __init__(self, production: Production) -> None:
        order, cut = production.order, production.cut
        self.folder = order.out.with_name(order.out.name + ".parts")
        tables = [production.subject(share * cut.seconds) for share in (0, 0.5, 1)]
        facts = (
            VERSION,
            replace(order, out=Path(order.suffix), frames=None),
            production.shot.with_values(source=None),
            production.setting,
            cut.seconds,
        )
        seen = [
            (table.poses, table.snapshot.cord.tolist(), table.stones[0].shape.vertices[0].tolist())
            for table in tables
        ]
        self._key = hashlib.sha256(repr((facts, seen)).encode()).hexdigest()[:12]

    def path(self, number: int, suffix: str) -> Path:
        return self.folder / f"{self._key}-{number:05}{suffix}"

    def clear(self) -> None:
        """Those of earlier tries at the same output too."""
        with suppress(OSError):
            for path in self.folder.iterdir():
                if re.fullmatch(r"[0-9a-f]{12}-\d{5}\.(png|npy)|\.kluster3d-\w+\.part", path.name):
                    path.unlink()
            self.folder.rmdir()


class _Counter:
    def __init__(self, progress: Progress, total: float) -> None:
        self._progress, self._total, self._done = progress, max(total, 1), 0.0

    def tick(self, work: float = 1) -> None:
        self._done += work
        self._progress(self._done / self._total)


def render(production: Production, progress: Progress) -> str:
    """Returns what to tell the user."""
    order = production.order
    if order.suffix == ".glb":
        from kluster3d.studio.export import export_glb

        export_glb(production)
    elif order.is_film:
        return _film(production, progress)
    else:
        pixels = still(production, progress)
        pixels = cropped(pixels) if order.crop else pixels
        annotate(pixels, production, 0.0)
        save_image(pixels, order.out)
        Parts(production).clear()
    return f"Wrote {order.out}"


def still(production: Production, progress: Progress) -> Pixels:
    order = production.order
    if order.path_traced:
        from kluster3d.studio.path_tracing import trace

        return trace(production, progress)
    with closing(_photographer(production)) as photographer:
        corners, parts, pixels = photographer.tiling.corners, Parts(production), _blank(production)
        kept = [parts.path(number, ".npy") for number in range(len(corners))]
        counter = _Counter(progress, order.passes * sum(not path.exists() for path in kept))
        for corner, path in zip(corners, kept, strict=True):
            with suppress(OSError, ValueError, EOFError):
                pixels[photographer.tiling.window(corner)] = np.load(path)
                continue
            tile = photographer.tile(production.moment(0), corner, order.passes, order.bits, counter.tick)
            pixels[photographer.tiling.window(corner)] = tile
            if len(corners) > 1:
                make_folder(parts.folder)
                with replacing(path) as file:
                    np.save(file, tile)
    return pixels


def _film(production: Production, progress: Progress) -> str:
    order, count, parts = production.order, production.frame_count, Parts(production)
    wanted = range(count)[order.frames.start : order.frames.stop] if order.frames else range(count)
    if not wanted:
        raise BadInputError(f"--frames: this film's frames run from 0 to {count - 1}")
    encodes = order.suffix != ".png" and order.frames is None
    frames = {number: parts.path(number, ".png") for number in wanted}
    missing = [number for number, path in frames.items() if not path.exists()]
    counter = _Counter(progress, order.passes * len(missing) + _ENCODING_WORK * count * encodes)
    make_folder(parts.folder)
    if missing:
        with closing(_photographer(production)) as photographer:
            for number in missing:
                save_image(_frame(production, photographer, number, counter), frames[number], hurried=True)
    if encodes:
        from kluster3d.studio.soundtrack import frame_sounds
        from kluster3d.studio.videos import encode

        encode(list(frames.values()), frame_sounds(production), order.fps, order.out, counter.tick)
        parts.clear()
        return f"Wrote {order.out}: {count} frames"
    if order.suffix != ".png":
        return f"Frames {wanted[0]}-{wanted[-1]} of {count} are in {parts.folder}; to finish, drop --frames"
    names = [order.out.with_stem(f"{order.out.stem}-{number:04}") for number in wanted]
    for path, name in zip(frames.values(), names, strict=True):
        move_into_place(path, name)
    with suppress(OSError):  # others of a farm may still be using it
        parts.folder.rmdir()
    return f"Wrote {names[0]} to {names[-1].name}"


def _frame(production: Production, photographer: Photographer, number: int, counter: _Counter) -> Pixels:
    order, pixels, corners = production.order, _blank(production), photographer.tiling.corners
    for corner in corners:
        pixels[photographer.tiling.window(corner)] = photographer.tile(
            production.moment(number),
            corner,
            order.passes,
            order.bits,
            lambda: counter.tick(1 / len(corners)),
        )
    annotate(pixels, production, number / order.fps)
    return pixels


def _photographer(production: Production) -> Photographer:
    host = _host((16, 16))
    return Photographer(host, Scenery(production.setting, production.reach), production.order.size)


def _blank(production: Production) -> Pixels:
    order = production.order
    return np.zeros((*order.size[::-1], 3 + order.transparent), np.uint8 if order.bits == 8 else np.uint16)
