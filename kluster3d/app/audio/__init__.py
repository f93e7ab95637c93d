"""Plays cues, placed in stereo by where they are in the window."""

from collections.abc import Sequence

from kluster3d.model.geometry import Vec3
from kluster3d.sound.cues import Cue
from kluster3d.sound.mixer import Mixer, Samples
from kluster3d.sound.voices import samples
from kluster3d.view.camera import OrbitCamera


class AudioPlayer:
    def __init__(self, camera: OrbitCamera) -> None:
        self._camera = camera
        self._mixer = Mixer()
        self._gain = 1.0

    def set_volume(self, volume: float) -> None:
        """Takes the setting, from 0 to 1. Its square makes the slider's steps sound even."""
        self._gain = volume**2

    def play(self, cues: Sequence[Cue]) -> None:
        """Plays one frame's cues. A rubbing lasts for as long as it is cued."""
        if not cues and self._mixer.is_silent:
            return
        from kluster3d.app.audio.speaker import default_speaker  # slow to import, and the menus are silent

        speaker = default_speaker()
        speaker.reopen_if_plugged_in()
        if not speaker.is_playing:
            return
        for cue in cues:
            samples(cue.voice)  # a voice is made now, so that the device need not wait for it

        def sound_after(played: int) -> Samples:
            self._mixer.advance(played)
            self._mixer.take(cues, self._across)
            return self._gain * self._mixer.ahead()

        speaker.replace_unplayed(sound_after)

    def _across(self, position: Vec3) -> float:
        return self._camera.pixel_of(position)[0] / self._camera.size[0]
