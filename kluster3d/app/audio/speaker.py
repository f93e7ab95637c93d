"""The system's default audio device, through SDL, which follows it when the user picks another.

SDL's own thread plays from a queue, so no Python has to meet its deadlines. The queue is long enough to
outlast a slow frame. Yet no new sound waits behind it, because each frame replaces all that is unplayed.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from kluster3d.app.audio.trial import would_crash_sdl
from kluster3d.app.input.sdl import sdl2
from kluster3d.runtime.stderr import muted_stderr
from kluster3d.sound.mixer import Samples
from kluster3d.sound.voices import RATE

_EARS = 2
_BYTES_A_SAMPLE = _EARS * np.dtype(np.float32).itemsize
_BUFFER_SAMPLES = 256  # 5 ms; the device takes so many from the queue at a time
_NO_DEVICE = 0


class Speaker:
    """With no audio device it plays nothing, until one is plugged in."""

    def __init__(self) -> None:
        self._device = _NO_DEVICE
        self._queued = 0  # samples
        if not would_crash_sdl():
            with muted_stderr():  # ALSA lists everything that it tried
                sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO)
        self._outputs = sdl2.SDL_GetNumAudioDevices(False)
        self._open()

    @property
    def is_playing(self) -> bool:
        return bool(sdl2.SDL_GetAudioDeviceStatus(self._device) == sdl2.SDL_AUDIO_PLAYING)

    @property
    def driver(self) -> str:
        """The name of the system's sound service, while it is playing."""
        return str(sdl2.SDL_GetCurrentAudioDriver().decode())

    def reopen_if_plugged_in(self) -> None:
        """Looks for a device again, if there is none and the system's list of them has changed."""
        outputs = sdl2.SDL_GetNumAudioDevices(False)
        if outputs != self._outputs and not self.is_playing:
            sdl2.SDL_CloseAudioDevice(self._device)
            self._open()
        self._outputs = outputs

    def replace_unplayed(self, sound_after: Callable[[int], Samples]) -> None:
        """Replaces the queue with what `sound_after` gives when told how many samples of it were played."""
        # Without the lock the device would move on meanwhile, and some samples would be played twice.
        sdl2.SDL_LockAudioDevice(self._device)
        try:
            unplayed = sdl2.SDL_GetQueuedAudioSize(self._device) // _BYTES_A_SAMPLE
            interleaved = np.column_stack(tuple(sound_after(self._queued - unplayed)))
            sdl2.SDL_ClearQueuedAudio(self._device)
            sdl2.SDL_QueueAudio(self._device, interleaved.ctypes.data, interleaved.nbytes)
            self._queued = len(interleaved)
        finally:
            sdl2.SDL_UnlockAudioDevice(self._device)

    def _open(self) -> None:
        wanted = sdl2.SDL_AudioSpec(RATE, sdl2.AUDIO_F32SYS, _EARS, _BUFFER_SAMPLES)
        obtained = sdl2.SDL_AudioSpec(0, 0, 0, 0)
        with muted_stderr():
            self._device = sdl2.SDL_OpenAudioDevice(
                None, False, wanted, obtained, sdl2.SDL_AUDIO_ALLOW_SAMPLES_CHANGE
            )
        sdl2.SDL_PauseAudioDevice(self._device, False)


@cache
def default_speaker() -> Speaker:
    """Gives the process's one speaker, which is opened when it is first wanted."""
    return Speaker()
