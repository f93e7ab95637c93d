"""Saves screenshots of the default view in mid-game, for a reader to mark each stone as lying or standing.

truth.json has each stone's pixel and whether it stands. Keep it from the reader, who gets only the pictures,
and spots.json, which has the pixels alone: python -m tests.studies.standing_pictures FOLDER
"""

import argparse
import json
import os
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from kluster3d.app import routes
from kluster3d.app.input.state import Moved
from tests.studies.mid_games import is_standing, mid_games

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests' own helpers import each other by name

from desk import Desk
from tables import widest_gap_mm

UNSEEN_SEED = 6000


def save_picture(desk, record, path):
    """Saves the table as the mover sees it while they aim at the widest gap, and gives its stones."""
    desk.open(routes.GameRoute(record.starting_at(record.end)), 1.5)
    desk.send(Moved(desk.pixel(*widest_gap_mm(desk.game, margin_mm=24))))
    desk.wait(1.2)
    desk.picture().save(path)
    camera = desk.shell.viewport.camera
    stones = [
        {"pixel": [round(part) for part in camera.pixel_of(pose.position)], "stands": is_standing(pose)}
        for pose in record.end.layout.stones.values()
    ]
    desk.shell.router.go_home()
    return sorted(stones, key=lambda stone: stone["pixel"])


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.standing_pictures", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pictures", type=int, default=20)
    parser.add_argument("--stones", type=int, default=12, help="how many are down, at least")
    parser.add_argument("--quality", choices=("low", "medium", "high"), default="low")
    parser.add_argument("--seed", type=int, default=UNSEEN_SEED, help="of the first deal")
    options = parser.parse_args(arguments)
    options.folder.mkdir(parents=True, exist_ok=True)
    desk = Desk(quality=options.quality)
    truth = {}
    records = mid_games(options.seed, options.stones, standing_share=1 / 3)
    for number, record in enumerate(islice(records, options.pictures), 1):
        name = f"table-{number:02}.png"
        truth[name] = save_picture(desk, record, options.folder / name)
    spots = {name: [stone["pixel"] for stone in stones] for name, stones in truth.items()}
    (options.folder / "spots.json").write_text(json.dumps(spots))
    (options.folder / "truth.json").write_text(json.dumps(truth))
    stands = [stone["stands"] for stones in truth.values() for stone in stones]
    print(f"{len(truth)} pictures, {len(stands)} stones, {sum(stands)} standing")


if __name__ == "__main__":
    with TemporaryDirectory() as home:  # the games that it opens are saved, and must not join the user's own
        os.environ.setdefault("KLUSTER3D_HOME", home)
        main()
