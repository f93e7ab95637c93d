"""Carries out a plan. A long one keeps its finished parts in a folder beside the output."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from kluster3d.files.disk import atomic_writer, file_id, make_folder, move_into_place, write_atomically
from kluster3d.files.outputs import Outputs
from kluster3d.look.stones import stone_material
from kluster3d.render.raster.graphics import open_buffer
from kluster3d.render.raster.tiles import Exposed, TileRenderer, studio_graph
from kluster3d.render.tone_mapping import Pixels, tone_map
from kluster3d.studio.output.images import cropped, save_image
from kluster3d.studio.output.names import claim_files, series_names, wanted_frames
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.resume import ResumeCache
from kluster3d.studio.words.finishing import end_card_cover, finished

Progress = Callable[[float], None]  # told the share that is done
_ENCODING_WORK = 0.3  # of a frame, in passes

_host = cache(open_buffer)


class _Counter:
    def __init__(self, progress: Progress, total: float) -> None:
        self._progress = progress
        self._total = max(total, 1)
        self._done = 0.0

    def tick(self, work: float = 1) -> None:
        self._done += work
        self._progress(self._done / self._total)


def render(plan: RenderPlan, progress: Progress) -> str:
    """Returns what to tell the user."""
    request = plan.request
    if request.is_model:
        _export(plan)
        return f"Wrote {request.out}"
    return _film(plan, progress) if request.is_film else _stills(plan, progress)


def still(plan: RenderPlan, progress: Progress, film_s: float = 0.0) -> Pixels:
    """With no words on it."""
    request = plan.request
    output = plan.shot.output
    if output.path_trace:
        from kluster3d.render.path_tracer import trace

        light, shade = trace(plan.static, *plan.moment(film_s)(0.5), request.passes, progress)
        return tone_map(light, shade, plan.environment.finish, (0, 0), plan.page.picture_size, output.depth)
    with closing(_renderer(plan)) as renderer:
        corners = renderer.tiling.corners
        pixels = _blank(plan)
        resume = ResumeCache(plan, (film_s, corners))
        kept = [resume.path(number, ".npy") for number in range(len(corners))]
        counter = _Counter(progress, request.passes * sum(not file_id(path) for path in kept))
        for corner, path in zip(corners, kept, strict=True):
            with suppress(OSError, ValueError, EOFError):
                pixels[renderer.tiling.window(corner)] = np.load(path)
                continue
            tile = renderer.expose(plan.moment(film_s), corner, request.passes, output.depth, counter.tick)()
            pixels[renderer.tiling.window(corner)] = tile
            if len(corners) > 1:
                make_folder(resume.folder)
                with atomic_writer(path) as file:
                    np.save(file, tile)
    return pixels


def _stills(plan: RenderPlan, progress: Progress) -> str:
    times = plan.shot.film.stills_s or (0.0,)
    series = series_names(plan)
    names = series or [plan.request.out]

    def report(done: int, share: float) -> None:
        progress((done + share) / len(times))

    for done, (film_s, name) in enumerate(zip(times, names, strict=True)):
        pixels = finished(still(plan, partial(report, done), film_s), plan, film_s)
        if plan.shot.output.crop:
            pixels = cropped(pixels)
        save_image(pixels, name, dpi=plan.request.dpi, in_series=bool(series))
    ResumeCache(plan).clear()
    return f"Wrote {names[0]}" + f" to {names[-1].name}" * (len(names) > 1)


def _export(plan: RenderPlan) -> None:
    from kluster3d.render.gltf.export import glb

    shot = plan.shot
    times = np.arange(plan.frame_count + 1) / float(plan.request.fps)
    arrangements = [plan.subject(film_s).arrangement for film_s in times[: 1 if plan.cut.frozen else None]]
    if plan.cut.frozen:
        arrangements[0] = replace(arrangements[0], aids=plan.aids(0))
    cameras = [plan.optics(film_s) for film_s in times]
    # A viewer frames all that a model holds, so the room is there only for those who ask.
    room = bool(shot.staging.room or shot.staging.light != "softbox") and not plan.static.seamless
    model = glb(plan.static, arrangements, cameras, times, room, floor=not shot.output.transparent)
    write_atomically(plan.request.out, model)


def _film(plan: RenderPlan, progress: Progress) -> str:
    request = plan.request
    count = plan.frame_count
    resume = ResumeCache(plan)
    wanted = wanted_frames(plan)
    encodes = request.suffix != ".png" and request.frames is None
    frames = {number: resume.path(number, ".png") for number in wanted}
    missing = {number: path for number, path in frames.items() if not path.exists()}
    exposed = sum(end_card_cover(plan, float(number / request.fps)) < 1 for number in missing)
    counter = _Counter(progress, request.passes * exposed + _ENCODING_WORK * count * encodes)
    if missing:
        _write_frames(plan, missing, counter)
    if encodes:
        from kluster3d.studio.film.soundtrack import frame_sounds
        from kluster3d.studio.output.videos import encode

        stone_material.cache_clear()  # the encoder needs the memory
        gc.collect()
        paths = list(frames.values())
        encode(paths, frame_sounds(plan), request.fps, request.out, lambda: counter.tick(_ENCODING_WORK))
        resume.clear()
        return f"Wrote {request.out}: {count} frames"
    if request.suffix != ".png":
        return f"Frames {wanted[0]}-{wanted[-1]} of {count} are in {resume.folder}; to finish, drop --frames"
    names = series_names(plan)
    claim_files(plan, Outputs())  # again, since hours may have passed
    for path, name in zip(frames.values(), names, strict=True):
        move_into_place(path, name)
    with suppress(OSError):  # others of a farm may still be using it
        resume.folder.rmdir()
    return f"Wrote {names[0]} to {names[-1].name}"


def _write_frames(plan: RenderPlan, paths: dict[int, Path], counter: _Counter) -> None:
    """Each is finished and saved while the next is drawn."""
    saving: Future[None] | None = None
    with closing(_renderer(plan)) as renderer, ThreadPoolExecutor(1) as finisher:
        for number, path in paths.items():
            developed = _frame(plan, renderer, number, counter)
            if saving:
                saving.result()
            saving = finisher.submit(_save_frame, developed, path, plan.request.dpi)
        if saving:
            saving.result()


def _save_frame(developed: Exposed, path: Path, dpi: float | None) -> None:
    pixels = developed()
    make_folder(path.parent)
    save_image(pixels, path, hurried=True, dpi=dpi, in_series=True)


def _frame(plan: RenderPlan, renderer: TileRenderer, number: int, counter: _Counter) -> Exposed:
    request = plan.request
    film_s = float(number / plan.request.fps)
    corners = renderer.tiling.corners
    depth = plan.shot.output.depth
    share = 1 / len(corners)
    tiles = {
        corner: renderer.expose(
            plan.moment(film_s), corner, request.passes, depth, lambda: counter.tick(share)
        )
        for corner in (corners if end_card_cover(plan, film_s) < 1 else ())
    }

    def developed() -> Pixels:
        pixels = _blank(plan)
        while tiles:
            corner, tile = tiles.popitem()
            pixels[renderer.tiling.window(corner)] = tile()
        return finished(pixels, plan, film_s)

    return developed


def _renderer(plan: RenderPlan) -> TileRenderer:
    film = plan.request.is_film
    draft = plan.shot.output.draft
    graph = studio_graph(plan.static, plan.reach, 1 + film / 2 + 2 * film * draft, 0 if film and draft else 2)
    return TileRenderer(_host((16, 16)), graph, plan.page.picture_size, plan.environment.finish)


def _blank(plan: RenderPlan) -> Pixels:
    output = plan.shot.output
    return np.zeros((*plan.page.picture_size[::-1], 3 + output.transparent), f"uint{output.depth}")
