"""Encodes finished frames as MP4, WebM or GIF, one at a time."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO, Self

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from PIL import Image

from kluster3d.files.disk import atomic_writer
from kluster3d.model.errors import KlusterError
from kluster3d.model.geometry import Floats
from kluster3d.sound.voices import RATE

_CODECS = {
    ".mp4": (
        "libx264",
        "aac",
        {
            "crf": "19",
            "preset": "faster",
            "profile": "high",
            "bf": "2",
            "rc-lookahead": "8",
            "maxrate": "24M",
            "bufsize": "24M",
        },
    ),
    ".webm": ("libvpx-vp9", "libopus", {"crf": "26", "b": "0", "cpu-used": "4", "row-mt": "1"}),
    ".gif": ("gif", None, {}),
}
_BT709 = 1
_SRGB_CURVE = 13  # FFmpeg's numbers
_PALETTE_FRAMES = 8
_SOUND_RATE = 48_000
_SOUND_BITS = 128_000
_AAC_BLOCK = 1024


def missing_codecs() -> list[str]:
    return [
        name for names in _CODECS.values() for name in names[:2] if name and name not in av.codecs_available
    ]


def encode(
    frames: Sequence[Path], sounds: Iterator[Floats], fps: Fraction, out: Path, tick: Callable[[], None]
) -> None:
    suffix = out.suffix.lower()
    video_codec, audio_codec, options = _CODECS[suffix]
    palette = _palette(frames) if suffix == ".gif" else None
    muxing = {}
    if suffix == ".mp4":  # as YouTube and Instagram ask for it
        options = options | {"g": str(max(1, round(fps / 2)))}
        muxing = _index_first(len(frames), fps)
    try:
        with (
            atomic_writer(out) as file,
            _Sink(file) as sink,
            av.open(sink, "w", suffix[1:], container_options=muxing) as film,
        ):
            video: Any = film.add_stream(video_codec, fps, options)
            _describe(video, _opened(frames[0]), suffix)
            audio: Any = audio_codec and film.add_stream(
                audio_codec, _SOUND_RATE, layout="stereo", bit_rate=_SOUND_BITS
            )
            # AAC begins with a block of silence, and there is no edit list to hide it.
            sample = 0
            early = round(_AAC_BLOCK * RATE / _SOUND_RATE) * (suffix == ".mp4")
            for index, (path, ears) in enumerate(zip(frames, sounds, strict=True)):
                frame = _video_frame(_opened(path), palette, video.pix_fmt)
                frame.pts = index
                frame.time_base = 1 / fps
                film.mux(video.encode(frame))
                heard = np.ascontiguousarray(ears[:, early:], np.float32)
                early = max(0, early - ears.shape[1])
                if audio and heard.size:
                    sound = av.AudioFrame.from_ndarray(heard, "fltp", "stereo")
                    sound.sample_rate = RATE
                    sound.pts = sample
                    sound.time_base = Fraction(1, RATE)
                    sample += sound.samples
                    film.mux(audio.encode(sound))
                sink.check()
                tick()
            for stream in filter(None, (video, audio)):
                film.mux(stream.encode(None))
    except av.FFmpegError as error:
        raise KlusterError(f"cannot encode {out} ({error.strerror}); its frames are kept") from None


def _index_first(frames: int, fps: Fraction) -> dict[str, str]:
    """Room for `moov` at the start. FFmpeg's own `faststart` must open the file again, by name."""
    packets = frames * (1 + _SOUND_RATE / _AAC_BLOCK / fps)
    size = 4096 + round(40 * packets)
    return {"moov_size": str(size), "use_editlist": "0", "movflags": "negative_cts_offsets"}


class _Sink:
    """Holds a file's error back for us, since PyAV would put one of its own, with no cause, in its place."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.tell = file.tell
        self._error: OSError | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.check()

    def check(self) -> None:
        if self._error:
            raise self._error

    def write(self, data: bytes) -> int:
        try:
            return self._file.write(data)
        except OSError as error:
            self._error = error
            return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        try:
            return self._file.seek(offset, whence)
        except OSError as error:
            self._error = error
            return offset


def _opened(path: Path) -> Image.Image:
    try:
        with Image.open(path) as image:
            return image.copy()
    except (OSError, SyntaxError, ValueError):
        raise KlusterError(
            f"the frame {path} is damaged; delete it, and run the same command again"
        ) from None


def _describe(video: Any, first: Image.Image, suffix: str) -> None:
    (video.width, video.height) = first.size
    indexed = suffix == ".gif"
    video.pix_fmt = "pal8" if indexed else "yuva420p" if first.mode == "RGBA" else "yuv420p"
    if not indexed:  # untagged, players guess the colours from the size
        codec = video.codec_context
        codec.colorspace = _BT709
        codec.color_primaries = _BT709
        codec.color_trc = _BT709 if suffix == ".mp4" else _SRGB_CURVE
        codec.color_range = ColorRange.MPEG


def _video_frame(image: Image.Image, palette: Image.Image | None, layout: str) -> av.VideoFrame:
    if palette is None:
        frame = av.VideoFrame.from_ndarray(np.asarray(image), "rgba" if image.mode == "RGBA" else "rgb24")
        return frame.reformat(
            format=layout, dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )
    colours = np.full((256, 4), 255, np.uint8)  # alpha first
    used = np.reshape(palette.getpalette() or [], (-1, 3))
    colours[: len(used), 1:] = used
    indices: Any = np.asarray(image.quantize(palette=palette)), colours
    return av.VideoFrame.from_ndarray(indices, "pal8")


def _palette(frames: Sequence[Path]) -> Image.Image:
    """One for the whole film, or its colours would flicker."""
    chosen = frames[:: max(1, len(frames) // _PALETTE_FRAMES)]
    sheet = np.vstack(
        [np.asarray(_opened(path).resize((320, 240), Image.Resampling.NEAREST)) for path in chosen]
    )
    return Image.fromarray(sheet).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
