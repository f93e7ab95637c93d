"""Trains the network that reads photographs, in about 20 minutes. It needs PyTorch, which no extra installs.

It learns from the rasteriser's pictures of three sets of tablets, and from painted tables.
"""

from collections.abc import Sequence
from itertools import product
from typing import get_args

import numpy as np

from kluster3d.model.display import RoomName
from kluster3d.model.furnishings import Surface
from kluster3d.render.back_ends import RASTERISER
from kluster3d.render.tone_mapping import Pixels
from kluster3d.scan.network import WEIGHTS_FILE, Planes
from models.finder.maker.lessons import from_above, lesson
from models.finder.maker.paintings import painting
from models.finder.maker.tables import Sitting, Truth, photographs
from models.maker_options import maker_parser, output_folder

Examples = list[tuple[Pixels, Truth]]

SETS = range(3)  # their seeds
_SIZE = (720, 600)
_PICTURES_A_SITTING = 8
_PAINTINGS = 800
_PAINTED_SHARE = 0.5
_STEPS = 2000


def rendered_examples(rng: np.random.Generator, sittings: int, count: int) -> Examples:
    places = list(product(get_args(Surface), get_args(RoomName)))
    examples: Examples = []
    for number in range(sittings):
        sitting = Sitting(
            *places[number % len(places)], SETS[number % len(SETS)], RASTERISER, _SIZE, 2, False
        )
        examples += map(from_above, photographs(sitting, count, rng))
    return examples


def main(arguments: Sequence[str] | None = None) -> None:
    from models.finder.maker.training import trained

    options = maker_parser("finder", __doc__, WEIGHTS_FILE.parent).parse_args(arguments)
    rng = np.random.default_rng(0)
    rendered = rendered_examples(rng, *((1, 1) if options.draft else (32, _PICTURES_A_SITTING)))
    painted = [painting(rng) for _ in range(1 if options.draft else _PAINTINGS)]

    def next_lesson() -> tuple[Planes, Planes]:
        examples = painted if rng.random() < _PAINTED_SHARE else rendered
        view, truth = examples[rng.integers(len(examples))]
        return lesson(view, truth, rng)

    weights = trained(next_lesson, 8 if options.draft else _STEPS)
    halved = {name: values.astype(np.float16) for name, values in weights.items()}
    np.savez_compressed(output_folder(options) / WEIGHTS_FILE.name, allow_pickle=False, **halved)


if __name__ == "__main__":
    main()
