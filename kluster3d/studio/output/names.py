"""The files that a plan writes."""

from pathlib import Path

from kluster3d.files.outputs import Outputs, check_place
from kluster3d.files.render_parts import parts_folder
from kluster3d.files.seals import is_sealed
from kluster3d.model.errors import BadInputError
from kluster3d.studio.plan import RenderPlan

STRANGER = "was not made by this command, or has been changed since; move it, or give -o another name"


def wanted_frames(plan: RenderPlan) -> range:
    """Return the numbers of the film's frames that are asked for."""
    every = range(plan.frame_count)
    asked = plan.request.frames
    wanted = every[asked.start : asked.stop] if asked else every
    if not wanted:
        raise BadInputError(f"--frames: this film's frames run from 0 to {every[-1]}")
    return wanted


def series_names(plan: RenderPlan) -> list[Path]:
    """Return the numbered pictures of a sequence or of a story's steps. Any other output has none."""
    request = plan.request
    out = plan.request.out
    if request.is_film and request.suffix == ".png":
        return [out.with_stem(f"{out.stem}-{number:04}") for number in wanted_frames(plan)]
    steps = len(plan.shot.film.stills_s or ())
    if request.is_still and steps > len(plan.page.views):
        return [out.with_stem(f"{out.stem}-{number + 1}") for number in range(steps)]
    return []


def claim_files(plan: RenderPlan, outputs: Outputs) -> None:
    """Claim all that rendering this plan would write."""
    request = plan.request
    series = series_names(plan)
    for name in series:
        outputs.claim_unnamed(name, is_sealed, STRANGER)
    if not series:
        outputs.claim(request.out)
    if request.is_film and not request.is_model:
        check_place(parts_folder(request.out) / "frame")
