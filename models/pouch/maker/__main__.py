"""Drapes the pouch, half shut into cloth.npy and open into open.npy.

Each file is a grid of points. A point has its x, y and z in mm, and its openness outside and inside.
"""

import numpy as np

from models.maker_options import maker_parser, output_folder
from models.pouch.maker.drape import drape, openness

_STEPS = 5000  # of the simulation
_RAYS = 96  # from each point, to find its openness
_DRAFT_STEPS = 60
_DRAFT_RAYS = 2


def main(arguments: list[str] | None = None) -> None:
    options = maker_parser("pouch", __doc__).parse_args(arguments)
    folder = output_folder(options)
    steps = _DRAFT_STEPS if options.draft else _STEPS
    rays = _DRAFT_RAYS if options.draft else _RAYS
    shapes = {
        "open": drape(drawn=0.42, fullness=1.0, steps=steps),
        "cloth": drape(drawn=1.0, fullness=0.0, steps=steps),
    }
    for name, points in shapes.items():
        outside = openness(points, side=1, rays=rays)
        inside = openness(points, side=-1, rays=rays)
        np.save(folder / f"{name}.npy", np.dstack([points, outside, inside]).astype(np.float16))


if __name__ == "__main__":
    main()
