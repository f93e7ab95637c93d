"""How well `scan` reads unseen pictures: `python -m tests.studies.scans`.

The pictures are of stones that the network was not trained on, over every surface and room. Each is slanted
by up to 40°, and gets lens distortion, blur, noise, glare and JPEG's blocks.
"""

import argparse
from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np
from PIL import Image
from scipy.ndimage import map_coordinates
from scipy.optimize import linear_sum_assignment
from skimage.transform import EuclideanTransform

from kluster3d.model.display import RoomName
from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import MM
from kluster3d.render.back_ends import PATH_TRACER, RASTERISER
from kluster3d.scan.perspective import Perspective
from kluster3d.scan.reading import read_table
from models.finder.maker.lessons import spoilt
from models.finder.maker.tables import Sitting, photographs

FIRST_UNSEEN_SET = 100
_MOST_DISTORTION = 0.04
_SAME_STONE_MM = 10


@dataclass
class Score:
    counts: Counter = field(default_factory=Counter)
    errors_mm: list = field(default_factory=list)

    def __str__(self):
        counts = self.counts
        return (
            f"{counts['pictures']} pictures, of which {counts['unread']} were not read;"
            f" {counts['found']} of {counts['stones']} stones found, {counts['false']} false;"
            f" median error {np.median(self.errors_mm or [0]):.2f} mm;"
            f" {counts['rightly called']} rightly called"
        )


def as_a_phone_would(photograph, rng):
    """Gives the spoilt picture, and a function from a place on the table to its pixel there."""
    height, width, _ = photograph.pixels.shape
    lens = Perspective(np.eye(3), (width, height), rng.uniform(-_MOST_DISTORTION, _MOST_DISTORTION))
    half_diagonal, middle = np.hypot(width, height) / 2, np.array([width, height]) / 2
    ideal = lens.on_table(np.dstack(np.meshgrid(np.arange(width), np.arange(height))) + 0.5)
    places = np.moveaxis((ideal * half_diagonal + middle - 0.5)[..., ::-1], 2, 0)
    planes = [
        map_coordinates(plane, places, order=1, mode="nearest")
        for plane in photograph.pixels.T.swapaxes(1, 2)
    ]

    def pixels_of(spots):
        return lens.pixels(
            (photograph.optics.pixels(np.pad(spots, ((0, 0), (0, 1)))) - middle) / half_diagonal
        )

    return Image.fromarray(spoilt(np.dstack(planes), 1.5, rng)), pixels_of


def add_to(score, reading, truth, pixels_of):
    """The errors are those that are left once the reading is turned and shifted, but not scaled."""
    score.counts.update(pictures=1, unread=int(bool(reading.problem)), stones=len(truth.centres))
    stones = reading.tracing.stones
    if not stones:
        return
    read = np.array([stone.at_mm for stone in stones])
    apart = np.linalg.norm(read[:, None] - reading.perspective.on_table(pixels_of(truth.centres)), axis=2)
    pairs = [
        pair
        for pair in zip(*linear_sum_assignment(apart.clip(0, 20)), strict=True)
        if apart[pair] < _SAME_STONE_MM
    ]
    right = sum(stones[own].is_standing == truth.is_standing[true] for own, true in pairs)
    score.counts.update(
        {"found": len(pairs), "false": len(stones) - len(pairs), "rightly called": int(right)}
    )
    if len(pairs) > 2:
        own, true = np.array(pairs).T
        fit = EuclideanTransform.from_estimate(read[own], truth.centres[true] / MM)
        score.errors_mm += fit.residuals(read[own], truth.centres[true] / MM).tolist()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rasterised", type=int, default=184)
    parser.add_argument("--traced", type=int, default=16)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", type=Path, help="a folder for the pictures that were read with a mistake")
    options = parser.parse_args(arguments)
    rng = np.random.default_rng([FIRST_UNSEEN_SET, options.seed])
    places = list(product(get_args(Surface), get_args(RoomName)))
    for back_end, total, size, passes in (
        (RASTERISER, options.rasterised, (1600, 1200), 2),
        (PATH_TRACER, options.traced, (1200, 900), 4),
    ):
        score = Score()
        for number, place in enumerate(places[:total]):
            sitting = Sitting(*place, FIRST_UNSEEN_SET + number % 2, back_end, size, passes, True)
            for photograph in photographs(sitting, len(range(number, total, len(places))), rng):
                photo, pixels_of = as_a_phone_would(photograph, rng)
                before = score.counts.copy()
                add_to(score, read_table(photo, "a4", None), photograph.truth, pixels_of)
                gained = score.counts - before
                if options.misses and (gained["false"] or gained["found"] < gained["stones"]):
                    photo.save(options.misses / f"{'-'.join(place)}-{size[0]}-{score.counts['pictures']}.png")
            print(*place, score, flush=True)


if __name__ == "__main__":
    main()
