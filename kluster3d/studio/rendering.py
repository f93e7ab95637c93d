"""Carries out a plan. A long one keeps its finished parts in a folder beside the output."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import Image

from kluster3d.files.disk import make_folder, move_into_place, write_atomically
from kluster3d.files.outputs import Outputs
from kluster3d.look.stones import stone_material
from kluster3d.render.renderer import Progress, Renderer
from kluster3d.render.tone_mapping import Pixels, blank_pixels
from kluster3d.studio.output.images import save_image, save_page
from kluster3d.studio.output.names import claim_files, series_names, wanted_frames
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.resume import ResumeCache
from kluster3d.studio.words.finishing import finished, page_at
from kluster3d.studio.words.marks import marked
from kluster3d.studio.words.painting import paint

_ENCODING_WORK = 0.3  # of a frame, in passes
_DISSOLVE_S = 0.15  # into the end card


class _Counter:
    """Adds up the work of a film, in passes, and reports the share that is done."""

    def __init__(self, progress: Progress, total: float) -> None:
        self._progress = progress
        self._total = max(total, 1)
        self._done = 0.0

    def add(self, work: float) -> None:
        self._done += work
        self._progress(self._done / self._total)

    def next_task(self, work: float) -> Progress:
        """Return the function by which a task of that much work reports its own share."""
        before = self._done
        self._done += work
        return lambda share: self._progress((before + share * work) / self._total)


def render(plan: RenderPlan, progress: Progress) -> str:
    """Write the plan's output, and return what to tell the user."""
    writers = {"still": _write_stills, "film": _write_film, "model": _write_model}
    return writers[plan.request.medium](plan, progress)


def still(plan: RenderPlan, progress: Progress, film_s: float = 0.0, is_resumable: bool = True) -> Pixels:
    """Return the picture of one moment, with no words on it."""
    with _renderer(plan) as renderer:
        shelf = ResumeCache(plan, film_s) if is_resumable else None
        pixels: Pixels = renderer.render(plan.moment(film_s), progress, shelf)()
    return pixels


def _renderer(plan: RenderPlan) -> closing[Renderer[Any]]:
    return closing(plan.request.back_end.open(plan.assignment()))


def _write_stills(plan: RenderPlan, progress: Progress) -> str:
    times = plan.shot.film.stills_s or (0.0,)
    series = series_names(plan)
    names = series or [plan.request.out]

    def report(done: int, share: float) -> None:
        progress((done + share) / len(times))

    photographs = (
        marked(still(plan, partial(report, done), film_s), plan, film_s) for done, film_s in enumerate(times)
    )
    for film_s, name in zip(times, names, strict=False):  # A sheet has all the photographs on its one page.
        page = page_at(plan, film_s)
        save_page(page, list(islice(photographs, len(page.views))), name, in_series=bool(series))
    ResumeCache(plan).clear()
    if len(names) > 1:
        return f"Wrote {names[0]} to {names[-1].name}"
    return f"Wrote {names[0]}"


def _write_model(plan: RenderPlan, progress: Progress) -> str:
    with _renderer(plan) as renderer:
        model = renderer.render(plan.whole_film, progress)()
    write_atomically(plan.request.out, model)
    return f"Wrote {plan.request.out}"


def _write_film(plan: RenderPlan, progress: Progress) -> str:
    request = plan.request
    count = plan.frame_count
    resume = ResumeCache(plan)
    wanted = wanted_frames(plan)
    encodes = request.suffix != ".png" and request.frames is None
    frames = {number: resume.frame_path(number) for number in wanted}
    missing = {number: path for number, path in frames.items() if not path.exists()}
    work: float = request.passes * len([number for number in missing if _shows_table(plan, number)])
    if encodes:
        work += _ENCODING_WORK * count
    counter = _Counter(progress, work)
    if missing:
        _write_frames(plan, missing, counter)
    if encodes:
        _encode(plan, list(frames.values()), counter)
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


def _encode(plan: RenderPlan, frames: list[Path], counter: _Counter) -> None:
    from kluster3d.studio.film.soundtrack import frame_sounds
    from kluster3d.studio.output.videos import encode

    stone_material.cache_clear()  # the encoder needs the memory
    gc.collect()
    request = plan.request
    encode(frames, frame_sounds(plan), request.fps, request.out, lambda: counter.add(_ENCODING_WORK))


def _write_frames(plan: RenderPlan, paths: dict[int, Path], counter: _Counter) -> None:
    """Write those frames. Each is finished and saved while the next is drawn."""
    card = None
    if plan.end_card and any(_card_cover(plan, number) for number in paths):
        photograph = still(plan.end_card, lambda _: None, is_resumable=False)
        card = Image.fromarray(finished(photograph, plan.end_card, 0.0)).convert("RGBA")
    saving: Future[None] | None = None
    with _renderer(plan) as renderer, ThreadPoolExecutor(1) as finisher:
        for number, path in paths.items():
            drawn = _frame(plan, renderer, number, counter)
            if saving:
                saving.result()
            saving = finisher.submit(_save_frame, plan, drawn, card, number, path)
        if saving:
            saving.result()


def _frame(
    plan: RenderPlan, renderer: Renderer[Pixels], number: int, counter: _Counter
) -> Callable[[], Pixels]:
    """Draw one frame, and return the function that gives its pixels."""
    if not _shows_table(plan, number):
        return partial(blank_pixels, plan.page.picture_size, plan.environment.finish, plan.shot.output.depth)
    return renderer.render(plan.moment(plan.time_of(number)), counter.next_task(plan.request.passes))


def _save_frame(
    plan: RenderPlan, drawn: Callable[[], Pixels], card: Image.Image | None, number: int, path: Path
) -> None:
    pixels = finished(drawn(), plan, plan.time_of(number))
    if card and (cover := _card_cover(plan, number)):
        paint(pixels, card, opacity=cover)
    make_folder(path.parent)
    save_image(pixels, path, dpi=plan.request.dpi, in_series=True)


def _shows_table(plan: RenderPlan, number: int) -> bool:
    """Tell whether the end card leaves anything of that frame to be seen."""
    return _card_cover(plan, number) < 1


def _card_cover(plan: RenderPlan, number: int) -> float:
    """Return how far the film has dissolved into its end card, from 0 to 1."""
    since_s = plan.time_of(number) - (plan.cut.seconds - plan.shot.film.end_card_s)
    return min(1.0, max(0.0, since_s / _DISSOLVE_S)) if plan.end_card else 0.0
