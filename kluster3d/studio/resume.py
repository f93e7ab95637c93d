"""The finished parts of a long job."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from kluster3d.files import recording_conversions as convert
from kluster3d.files.disk import atomic_writer, make_folder
from kluster3d.files.render_parts import clear_parts, parts_folder
from kluster3d.files.scenes import scene_text
from kluster3d.record.game_record import GameRecord
from kluster3d.render.tone_mapping import Pixels
from kluster3d.runtime.assets import asset_folder
from kluster3d.runtime.staleness import code_behind
from kluster3d.runtime.version import VERSION
from kluster3d.studio.plan import RenderPlan
from kluster3d.typesetter.compiler import TEMPLATES


class ResumeCache:
    """Names the parts by the content of all the job's inputs, so that another job's are never taken.

    It is a renderer's `Shelf` for the still at `film_s`.
    """

    def __init__(self, plan: RenderPlan, film_s: float = 0.0) -> None:
        self.folder = parts_folder(plan.request.out)
        self._plan = plan
        self._film_s = film_s

    def frame_path(self, number: int) -> Path:
        return self.folder / f"{self._key}-{number:05}.png"

    def load(self, piece: int) -> Pixels | None:
        try:
            pixels: Pixels = np.load(self._piece_path(piece))
        except (OSError, ValueError, EOFError):
            return None
        return pixels

    def keep(self, piece: int, pixels: Pixels) -> None:
        make_folder(self.folder)
        with atomic_writer(self._piece_path(piece)) as file:
            np.save(file, pixels)

    def clear(self) -> None:
        """Remove the parts, and those of earlier tries at the same output too."""
        clear_parts(self.folder)

    def _piece_path(self, piece: int) -> Path:
        return self.folder / f"{self._key}-{piece:05}.npy"

    @cached_property
    def _key(self) -> str:
        plan = self._plan
        kit = plan.request.kit
        shot = plan.shot.with_values(source=None, brand=None, music=None, press_profile=None)
        brand = kit.brand.model_dump(exclude={"logo", "font"})
        sizes = {key: picture.size for key, picture in kit.pictures.items()}
        facts = VERSION, _drawing_code(), plan.request.suffix, shot, brand, sizes
        timing = plan.brief.is_built_in, plan.cut.seconds, plan.page.picture_size, self._film_s
        pictures = (picture.tobytes() for picture in kit.pictures.values())
        digest = hashlib.sha256()
        for content in (repr((facts, timing)).encode(), kit.font or b"", *pictures, *_contents(plan.record)):
            digest.update(hashlib.sha256(content).digest())
        return digest.hexdigest()[:12]


@cache
def _drawing_code() -> list[str]:
    """Return checksums of the code that draws.

    `code_checksum` would not do, since it tells installations apart, and a farm's machines share frames.
    """
    studio = Path(__file__).parent
    modules = {
        file for top in ("rendering.py", "jobs/choosing.py") for file in code_behind(studio / top).files
    }
    files = *modules, *asset_folder("shaders").glob("[!.]*"), *TEMPLATES.glob("*.typ")
    texts = (file.read_text("utf-8") for file in files)
    return sorted(hashlib.sha256(text.encode()).hexdigest() for text in texts)


def _contents(record: GameRecord) -> Iterator[bytes]:
    """Yield all that a recording would store, in a form that is the same on every machine of a farm."""
    yield scene_text(record.setup.scene).encode()
    manifest = convert.stored_manifest(record.setup, len(record.turns))
    yield repr(replace(manifest, identity=None)).encode()
    for turn in record.turns:
        yield repr(convert.stored_turn(turn)).encode()
    stones = (convert.stored_stone(stone.shape) for stone in record.setup.stones)
    for part in (*stones, *map(convert.stored_track, record.tracks)):
        for array in vars(part).values():
            yield np.asarray(array, "<f8").tobytes()
