"""The client's own music, cut to a film's length."""

import io
from pathlib import Path

import av
import numpy as np

from kluster3d.files.disk import read_bytes
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Floats
from kluster3d.sound.voices import RATE

_MOST_MEGABYTES = 200
# A playlist is none of these, and could name other files or addresses.
_CONTAINERS = {"format_whitelist": "wav,aiff,flac,mp3,ogg,aac,mov,matroska"}
_LOUDEST = 0.5  # which leaves room for the stones
_FADE_S = 0.6


def music_for(path: Path, seconds: float) -> Floats:
    """Return both ears. A piece that is too short repeats, and each fades out at the film's end."""
    count = round(seconds * RATE)
    resampler = av.AudioResampler("fltp", "stereo", RATE)
    pieces = []
    try:
        with av.open(io.BytesIO(read_bytes(path, _MOST_MEGABYTES)), "r", options=_CONTAINERS) as file:
            for frame in file.decode(audio=0):
                pieces += [piece.to_ndarray() for piece in resampler.resample(frame)]
                if (frame.time or 0) > seconds + 1:
                    break
        music = np.hstack(pieces).take(np.arange(count), axis=1, mode="wrap")
    except (av.FFmpegError, IndexError, ValueError):
        raise BadInputError(f"{path}: is damaged, or is no WAV, AIFF, FLAC, MP3, Ogg or M4A") from None
    fade = np.minimum(1, np.arange(count)[::-1] / (_FADE_S * RATE))
    return np.asarray(music * fade * _LOUDEST / max(_LOUDEST, np.abs(music).max(initial=0)))
