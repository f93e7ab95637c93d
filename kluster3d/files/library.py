"""The folder of past games. It reads only what a list needs, and imports nothing slow."""

import json
import secrets
import tomllib
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from kluster3d.files.folders import games_folder
from kluster3d.files.members import DAMAGE, MANIFEST, SCENE, turn_member


@dataclass(frozen=True)
class PastGame:
    path: Path
    saved: datetime
    players: tuple[str, ...]
    turns: int
    over: bool
    winner: str | None
    goes_on: bool  # the game, or its match, is unfinished


def new_game_path() -> Path:
    """The random part keeps apart two copies of the program that start in the same second."""
    return games_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.kluster"


def past_games() -> Iterator[PastGame]:
    """Newest first. Files that cannot be read are passed over, and left alone."""
    saved = {}
    with suppress(OSError):
        for path in games_folder().glob("*.kluster"):
            saved[path] = path.stat().st_mtime
    for path in sorted(saved, key=saved.__getitem__, reverse=True):
        with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
            yield _summary(archive, path, datetime.fromtimestamp(saved[path]))


def _summary(archive: zipfile.ZipFile, path: Path, saved: datetime) -> PastGame:
    manifest, scene = json.loads(archive.read(MANIFEST)), tomllib.loads(archive.read(SCENE).decode())
    turns, players, match = manifest["turns"], tuple(scene["game"]["players"]), scene.get("match")
    end = json.loads(archive.read(turn_member(turns - 1, "json")))["end"] if turns else manifest["start"]
    winner = None if end["tally"]["winner"] is None else players[end["tally"]["winner"]]
    goes_on = not end["tally"]["over"] or (match is not None and len(match["played"]) + 1 < match["games"])
    return PastGame(path, saved, players, turns, end["tally"]["over"], winner, goes_on)
