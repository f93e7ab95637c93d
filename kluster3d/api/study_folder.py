"""A study's games are recorded in a folder, which holds the games of that study only."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from kluster3d.api.results import GameResult
from kluster3d.api.study_design import StudyDesign
from kluster3d.files.archive import open_archive
from kluster3d.files.disk import make_folder, write_atomically
from kluster3d.files.outputs import Outputs, check_place
from kluster3d.files.recording_conversions import loaded_turn
from kluster3d.files.scenes import scene_text
from kluster3d.files.seals import is_sealed, sealed
from kluster3d.model.errors import BadInputError
from kluster3d.runtime.version import VERSION

_STRANGER = "is not a game of this study, or has been changed since; record in another folder"


class StudyFolder:
    def __init__(self, folder: Path, design: StudyDesign) -> None:
        self._folder = folder
        self._design = design

    def claim(self, games: int, noted: Mapping[int, GameResult], outputs: Outputs) -> set[int]:
        """Make the folder ready for so many games, or refuse it.

        Return the numbers of the `noted` results whose recordings are there, and need no playing.
        """
        check_place(self._path(0))
        present = self._numbers_present()
        recorded = {number for number in present if number in noted and self._shows(noted[number])}
        for number in sorted(present - recorded):
            if number < games:
                self._claim(number, outputs)
            elif not self._is_ours(number):  # it would pass for one of this study's
                raise BadInputError(f"{self._path(number)} {_STRANGER}")
        make_folder(self._folder)
        return recorded

    def write(self, number: int, recording: bytes) -> None:
        self._claim(number, Outputs())  # again, since another study may have begun here meanwhile
        write_atomically(self._path(number), sealed(recording, ".kluster", self._job(number)))

    def _path(self, number: int) -> Path:
        return self._folder / f"game-{number:04}.kluster"

    def _job(self, number: int) -> str:
        """Name one game. Another release may play it differently, so that one's recording is kept."""
        return json.dumps([VERSION, self._design.facts, number], sort_keys=True)

    def _is_ours(self, number: int) -> bool:
        return is_sealed(self._path(number), self._job(number))

    def _claim(self, number: int, outputs: Outputs) -> None:
        outputs.claim_unnamed(self._path(number), lambda _: self._is_ours(number), _STRANGER)

    def _numbers_present(self) -> set[int]:
        names = (
            re.fullmatch(r"game-(\d{4}|[1-9]\d{4})\.kluster", path.name) for path in self._folder.glob("*")
        )
        return {int(name[1]) for name in names if name}

    def _shows(self, result: GameResult) -> bool:
        """Tell whether the recording of that number is the game that gave this result."""
        with suppress(BadInputError), open_archive(self._path(result.number)) as archive:
            tally = loaded_turn(archive.turn(result.turns - 1)).end.tally
            return (
                scene_text(archive.scene()) == scene_text(self._design.scene_of(result.number))
                and archive.manifest.turns == result.turns
                and tally is not None
                and (tally.first_winner, tally.faults) == (result.winner, result.faults)
                and tuple(map(len, tally.hands)) == result.stones_left
            )
        return False
