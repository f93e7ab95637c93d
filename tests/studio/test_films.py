import wave
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from full_disk import files_limited_to
from PIL import Image

from kluster3d.model.errors import SaveError
from kluster3d.record.chain_reaction import biggest_chain_reaction
from kluster3d.studio import rendering
from kluster3d.studio.film.edit import kluster_cut
from kluster3d.studio.output.videos import encode
from kluster3d.studio.subject import still_life

SMALL = "--size 96x64 --samples 2 --fps 10"


def frames(path):
    with av.open(path) as film:
        return np.array([frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)], int)


def changes(pictures):
    return abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3))


@pytest.mark.parametrize("name", ["a.mp4", "a.webm", "a.gif"])
def test_a_film_has_its_size_its_frames_their_colours_and_motion(run, name):
    assert run(f"render -o {name} --seconds 0.8 {SMALL}")[::2] == (0, "")
    run(f"render -o frame.png --seconds 0.8 {SMALL}")
    film, sequence = frames(name), np.array([Image.open(f"frame-{k:04}.png") for k in range(8)], int)
    assert film.shape == (8, 64, 96, 3)
    assert changes(film).min() > 2
    assert abs((film - sequence).mean(axis=(0, 1, 2))).max() < 2.5
    assert not list(Path().glob("*.parts"))


def test_a_transparent_webm_keeps_its_alpha(run):
    run(f"render -o a.webm --transparent --seconds 0.2 {SMALL}")
    decoder = av.CodecContext.create("libvpx-vp9", "r")  # FFmpeg's own decoder drops the alpha
    with av.open("a.webm") as film:
        alpha = decoder.decode(next(film.demux(video=0)))[0].to_ndarray(format="rgba")[..., 3]
    assert alpha[0].max() < 5 and alpha.max() > 200


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_the_clack_is_heard_when_the_stones_are_seen_to_touch(run, name):
    run(f"render -o {name} --kluster --move still --seconds 2 {SMALL}")
    chain = biggest_chain_reaction(still_life(), "--kluster")
    touch_s = kluster_cut(chain, None, 2).takes[0].film_times_of(chain.kluster.time_s)
    with av.open(name) as film:
        pieces = list(film.decode(audio=0))
    loudness = abs(np.hstack([piece.to_ndarray() for piece in pieces])).max(axis=0)
    onset_s = pieces[0].time + (loudness > 0.4 * loudness.max()).argmax() / pieces[0].sample_rate
    assert onset_s == pytest.approx(touch_s, abs=0.02)
    assert changes(frames(name))[int(touch_s * 10) - 1] > 0.5


def test_an_interrupted_film_keeps_the_old_file_and_resumes(run, monkeypatch):
    """As WebM, since on some processors x264 encodes the same frames differently each time."""
    command, made, frame = f"render -o a.webm --seconds 0.6 {SMALL}", [], rendering._frame

    def failing_once(production, photographer, number, counter):
        made.append(number)
        if made == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        return frame(production, photographer, number, counter)

    run(command)
    unbroken = frames("a.webm")
    Path("a.webm").write_text("old")
    monkeypatch.setattr(rendering, "_frame", failing_once)
    assert (run(command)[0], Path("a.webm").read_text()) == (130, "old")
    run(command)
    assert made == [0, 1, 2, 3, 3, 4, 5]
    assert (frames("a.webm") == unbroken).all()


def test_a_farm_shares_out_the_frames(run, monkeypatch):
    for share in ("2-3", "0-1"):
        run(f"render -o a.mp4 --seconds 0.4 --frames {share} {SMALL}")
    assert not Path("a.mp4").exists()
    monkeypatch.setattr(rendering, "_frame", lambda *_: pytest.fail("a frame was made twice"))
    run(f"render -o a.mp4 --seconds 0.4 {SMALL}")
    assert len(frames("a.mp4")) == 4


def test_keyframes_move_the_camera_and_a_caption_comes_on_time(run):
    keys = "[[camera]]\n[[camera]]\ntime_s = 0.3\nyaw_deg = 60\n[[camera]]\ntime_s = 0.7\nyaw_deg = 60\n"
    Path("shot.toml").write_text(keys + "[[captions]]\ntext = 'Snap {0}!'\nfrom_s = 0.55")
    run("render shot.toml -o a.png --size 180x320 --samples 1 --fps 10")
    moved = changes(np.array([Image.open(f"a-{k:04}.png") for k in range(7)], int))
    assert (moved > 0).tolist() == [True, True, True, False, False, True]


@pytest.mark.parametrize("suffix", ["mp4", "webm", "gif"])
def test_a_disk_that_fills_while_a_film_is_encoded_is_named_as_the_cause(tmp_path, capfd, suffix):
    frames = [tmp_path / f"{number}.png" for number in range(20)]
    for path, noise in zip(
        frames, np.random.default_rng(0).integers(256, size=(20, 180, 320, 1)).repeat(3, 3), strict=True
    ):
        Image.fromarray(noise.astype(np.uint8)).save(path)
    with files_limited_to(50_000), pytest.raises(SaveError, match="File too large"):
        encode(frames, iter(np.zeros((20, 2, 2205))), Fraction(20), tmp_path / f"a.{suffix}", lambda: None)
    assert (capfd.readouterr().err, list(tmp_path.glob("*a.*")), list(tmp_path.glob(".*"))) == ("", [], [])


@pytest.mark.parametrize(
    ("fps", "rate"), [("29.97", Fraction(30000, 1001)), ("23.976", Fraction(24000, 1001))]
)
def test_an_mp4_starts_fast_and_is_as_the_platforms_ask(run, fps, rate):
    assert run(f"render -o a.mp4 --size 64x64 --samples 1 --seconds 1.2 --fps {fps}")[0] == 0
    data = Path("a.mp4").read_bytes()
    assert 0 < data.index(b"moov") < data.index(b"mdat") and b"elst" not in data
    with av.open("a.mp4") as film:
        video, audio = film.streams.video[0], film.streams.audio[0]
        assert (video.average_rate, video.profile, video.pix_fmt) == (rate, "High", "yuv420p")
        assert (audio.profile, audio.rate, audio.channels) == ("LC", 48000, 2)
        keys = [frame.key_frame for frame in film.decode(video)]
    assert len(keys) == round(1.2 * rate)
    assert np.diff([*np.flatnonzero(keys), len(keys)]).max() <= round(rate / 2)


def test_the_clients_music_repeats_to_the_end_and_fades_out_and_a_saved_shot_keeps_it(run):
    with wave.open("tune.wav", "wb") as tune:
        tune.setparams((1, 2, 8000, 0, "NONE", ""))
        tune.writeframes((9000 * np.sin(np.arange(4000) * 2 * np.pi * 440 / 8000)).astype("<i2").tobytes())
    Path("shots").mkdir()
    line = "render -o a.mp4 --size 32x32 --samples 1 --fps 2 --seconds 3 --music tune.wav"
    assert run(f"{line} --save-shot shots/shot.toml")[::2] == (0, "")
    assert run("render shots/shot.toml -o b.mp4")[::2] == (0, "")
    with av.open("b.mp4") as film:
        sound = np.hstack([piece.to_ndarray()[0] for piece in film.decode(audio=0)])
    second = sound[48_000:96_000]
    assert abs(np.fft.rfft(second)).argmax() == 440
    assert abs(second).max() > 0.15
    assert abs(sound[142_000:]).max() < 0.1 * abs(second).max()


@pytest.mark.parametrize("content", [b"RIFF", b"ffconcat version 1.0\nfile other.wav\n"])
def test_music_that_is_damaged_or_only_names_other_files_is_refused(run, content):
    Path("tune.wav").write_bytes(content)
    status, _, error = run("render -o a.mp4 --music tune.wav")
    assert (status, "tune.wav: is damaged" in error) == (2, True)
