"""The window's end of a clip or a large photo that is rendered in the background."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from kluster3d.files.disk import make_folder, unused_name
from kluster3d.files.folders import photos_folder
from kluster3d.files.render_parts import clear_parts, parts_folder
from kluster3d.files.settings import Settings
from kluster3d.formats.shot import Lighting, Output, Shot
from kluster3d.record.game_record import GameRecord
from kluster3d.runtime.child_process import ChildProcess, ProcessLostError
from kluster3d.text import tr

_CLIP = Shot(kluster=True, output=Output(size=(960, 540), samples=3))  # quick enough for a software renderer


def clip_shot(settings: Settings) -> Shot:
    staging = Lighting(room=settings.room, hands=settings.hands, cord_colour=settings.cord_colour)
    return _CLIP.with_values(staging=staging)


def new_photo_path(suffix: str) -> Path:
    make_folder(photos_folder())
    return unused_name(photos_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}{suffix}", ".kluster", ".toml")


class RenderJob:
    def __init__(self, record: GameRecord, shot: Shot, path: Path) -> None:
        self.share_done = 0.0
        self.has_failed = False
        self._path = path
        self._child = ChildProcess("kluster3d.studio.background:main")
        ThreadPoolExecutor(1).submit(
            self._child.send, (record, shot, path)
        )  # it blocks until the child reads

    def ending(self) -> str | None:
        """Give what to tell the player once it is over, and None until then."""
        try:
            while isinstance(message := self._child.receive(0), float | int):
                self.share_done = message
        except ProcessLostError as error:
            message = str(error)
        if message is None:
            return None
        self.stop()
        if isinstance(message, Path):
            return tr("Kept in {path}", path=message)
        self.has_failed = True
        return tr("It could not be rendered. {cause}", cause=message)

    def stop(self) -> None:
        self._child.close()
        clear_parts(parts_folder(self._path))
