"""The pause after a kluster."""

from dataclasses import replace

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.shell import Shell
from kluster3d.app.table.banner import free_place
from kluster3d.app.table.chain_playback import ChainPlayback
from kluster3d.model.geometry import MM, vec2
from kluster3d.record.game_record import GameRecord
from kluster3d.text import tr
from kluster3d.view.camera import Viewpoint

_ROOM_AROUND = 30 * MM
_SHARE = (0.8, 0.8)  # of the window
_PITCH_DEG = 44.0
_NEAREST = 0.3


class SlowMotionScreen(ChainPlayback):
    """The last turn's kluster, once, as close as still shows all of it."""

    def __init__(self, shell: Shell, record: GameRecord) -> None:
        super().__init__(shell, record, len(record.turns) - 1)
        camera = shell.viewport.camera
        self._view = camera.goal
        if not shell.settings.reduced_motion:
            ended = record.snapshot_at(self.chain.end_s).stones
            spots = np.array(
                [
                    *self.chain.came_from.values(),
                    *(vec2(ended[s].position) for s in self.chain.joined_s if s in ended),
                ]
            ).reshape(-1, 2)
            low = spots.min(axis=0) - _ROOM_AROUND
            high = spots.max(axis=0) + _ROOM_AROUND
            x, y = vec2((low + high) / 2)
            corners = np.array([low, high, (low[0], high[1]), (high[0], low[1])])
            close = camera.framing(Viewpoint(x, y, 0, self._view.yaw_deg, _PITCH_DEG), corners, _SHARE)
            self._view = replace(close, distance=max(close.distance, _NEAREST))
        self._place: Rect | None = None

    def update(self, ui: Ui) -> None:
        self.run(ui)
        camera = self.shell.viewport.camera
        presenter = self.presenter
        camera.goal = self._view
        words = tr("Any button skips")
        if not self._place:
            ends = [self.record.snapshot_at(time_s) for time_s in (self.chain.start_s, self.chain.end_s)]
            poses = [
                *presenter.motion.shown.stones.values(),
                *(p for end in ends for p in end.stones.values()),
            ]
            size = ui.text_width(words, 14) + 28, 28.0
            self._place = free_place(ui, camera, size, (pose.position for pose in poses), ends[0].cord)
        ui.box(self._place, theme.faded(theme.GLASS, 0.7), 14)
        ui.text(self._place, words, 14, theme.FAINT, MIDDLE)
        if ui.input.pressed or self.has_ended:
            self.close()
