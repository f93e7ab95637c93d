import numpy as np
import pytest
from listening import LEAST_SHARE_ON_A_LAPTOP, levels_db, on_a_laptop, share_on_a_laptop

from kluster3d.sound import mood, voices
from kluster3d.sound.cues import Cue
from kluster3d.sound.mixer import Mixer
from kluster3d.sound.voices import CLACK, COLLAPSE, RATE, ROOM_TONES, SLIDES, TAPS, TENSION, Voice, samples

HERE = (0, 0, 0)
EVERY_VOICE = {name: voice for name, voice in vars(voices).items() if isinstance(voice, Voice)}
for kind, by_place in {"tap": TAPS, "slide": SLIDES, "room": ROOM_TONES}.items():
    EVERY_VOICE |= {f"{kind}-{place}": voice for place, voice in by_place.items()}
LOWEST_PITCH = {COLLAPSE: mood.collapse(24).pitch, TENSION: 1, voices.HEARTBEAT: 1}
each_voice = pytest.mark.parametrize("voice", EVERY_VOICE.values(), ids=EVERY_VOICE)


def mixed(*frames, samples_a_frame=RATE // 4):
    """Gives what is heard of some frames' cues."""
    mixer, heard = Mixer(), []
    for cues in frames:
        mixer.take(cues, lambda position: 0.5)
        ahead = mixer.ahead()[:, :samples_a_frame]
        heard.append(np.pad(ahead, ((0, 0), (0, samples_a_frame - ahead.shape[1]))))
        mixer.advance(samples_a_frame)
    return np.hstack(heard)


@each_voice
def test_every_voice_carries_on_a_laptop_even_at_its_lowest_pitch(voice):
    ears = mixed([Cue(voice, 1.0, HERE, LOWEST_PITCH.get(voice, 0.8))], [])
    assert share_on_a_laptop(ears) > LEAST_SHARE_ON_A_LAPTOP
    is_background = voice in ROOM_TONES.values()
    assert levels_db(on_a_laptop(ears), 0.02).max() > (-56 if is_background else -35)


@each_voice
def test_no_voice_is_distorted(voice):
    ears = mixed([Cue(voice, 1.0, HERE)], samples_a_frame=RATE // 3)
    sound = samples(voice)[: ears.shape[1]]
    settled = slice(0 if isinstance(voice, voices.Blow) else RATE // 10, len(sound))
    assert np.corrcoef(ears[0, settled], sound[settled])[0, 1] > 0.995


@pytest.mark.parametrize(
    "voice", [TENSION, COLLAPSE, voices.HEARTBEAT], ids=["drone", "collapse", "heartbeat"]
)
def test_the_deep_voices_keep_their_bass_and_stay_dark(voice):
    power = np.abs(np.fft.rfft(samples(voice))) ** 2
    hertz = np.fft.rfftfreq(len(samples(voice)), 1 / RATE)
    assert power[hertz < 200].sum() > 0.2 * power.sum()
    assert power[hertz > 1000].sum() < 0.05 * power.sum()


def test_everything_at_once_does_not_clip():
    everything = [Cue(voice, 1.0, HERE) for voice in EVERY_VOICE.values()]
    assert 0.8 < np.abs(mixed(*[everything * 2] * 20, samples_a_frame=300)).max() < 0.91


def test_the_sound_is_the_same_at_any_frame_rate():
    loop, blow = Cue(TENSION, 0.7, HERE, 1.37), Cue(COLLAPSE, 1.0, HERE, 0.7)
    slow = mixed([loop, blow], *[[loop]] * 4, [], samples_a_frame=12_000)
    fast = mixed([loop, blow], *[[loop]] * 199, *[[]] * 40, samples_a_frame=300)
    assert np.abs(slow - fast).max() < 0.001


def test_a_rubbing_starts_and_ends_with_no_click_and_then_the_mixer_rests():
    mixer = Mixer()
    mixer.take([Cue(TENSION, 1.0, HERE)], lambda position: 0.5)
    assert np.abs(mixer.ahead()[:, :10]).max() < 0.003
    mixer.advance(RATE // 5)
    going_on = mixer.ahead()
    mixer.take([], lambda position: 0.5)
    assert np.abs(mixer.ahead() - going_on)[:, :10].max() < 0.003
    mixer.advance(RATE // 3)
    assert mixer.is_silent


def test_a_blow_is_in_the_very_next_samples_whatever_is_sounding():
    loop = Cue(TENSION, 1.0, HERE)
    added = mixed([loop], [loop, Cue(CLACK, 1.0, HERE)]) - mixed([loop], [loop])
    assert np.abs(added[:, RATE // 4 :][:, : RATE // 1000]).max() > 0.2


def test_a_delayed_blow_is_the_same_sound_so_much_later():
    prompt, delayed = Mixer(), Mixer()
    prompt.take([Cue(CLACK, 0.5, (0, 0, 0))], lambda _: 0.5)
    delayed.take([Cue(CLACK, 0.5, (0, 0, 0), delay_s=0.004)], lambda _: 0.5)
    assert np.array_equal(delayed.ahead(), np.pad(prompt.ahead(), ((0, 0), (192, 0))))
