"""A film's sound: the table's own, each blow at the moment when the film shows it."""

from collections.abc import Iterator

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.sound.cues import Cue, blows, rubbings
from kluster3d.sound.mixer import ear_gains, limited
from kluster3d.sound.voices import CHIME, COLLAPSE, HEARTBEAT, RATE, ROOM_TONES, TENSION, pitched, samples
from kluster3d.studio.film.music import music_for
from kluster3d.studio.plan import RenderPlan

_SLOWEST_PITCH = 0.55  # slow motion sounds deeper, but not so deep that a clack is lost


def frame_sounds(plan: RenderPlan) -> Iterator[Floats]:
    """Both ears, for each frame in turn."""
    cut = plan.cut
    fps = float(plan.request.fps)
    surface = plan.environment.surface
    knocks = [] if cut.frozen else [knock for turn in plan.record.turns for knock in turn.knocks]
    moments = np.array([knock.time_s for knock in knocks])
    times = {take: take.film_times_of(moments) for take in cut.takes}
    music = plan.request.music
    score = music_for(music, cut.seconds) if music else _score(plan)
    ringing = np.zeros((2, 3 * RATE))
    for frame in range(plan.frame_count):
        start_s = frame / fps
        end_s = (frame + 1) / fps
        take = cut.take_at(frame / fps)
        first = round(start_s * RATE)
        count = round(end_s * RATE) - round(start_s * RATE)
        until_s = end_s if cut.take_at(end_s) is take else start_s
        speed = (cut.record_time(until_s) - cut.record_time(start_s)) * fps
        for index in np.flatnonzero((start_s <= times[take]) & (times[take] < end_s)):
            (cue,) = blows([knocks[index]], surface)
            offset = round((times[take][index] - start_s) * RATE)
            blow = pitched(cue.voice, cue.pitch * np.clip(speed**0.2, _SLOWEST_PITCH, 1))
            ringing[:, offset : offset + len(blow)] += _ears(plan, cue, start_s) * blow
        for cue in rubbings(plan.table(start_s).snapshot, plan.table(until_s).snapshot, surface):
            rubbing = samples(cue.voice).take(np.arange(first, first + count), mode="wrap")
            ringing[:, :count] += _ears(plan, cue, start_s) * rubbing * min(1.0, speed**0.5)
        scored = score[..., first : first + count]
        ringing[:, : scored.shape[-1]] += scored
        yield limited(ringing[:, :count])
        ringing = np.pad(ringing[:, count:], ((0, 0), (0, count)))


def _score(plan: RenderPlan) -> Floats:
    """A story's own sounds: the room, a pulse that leads up to the kluster, and a chime for the end card."""
    if not plan.shot.story:
        return np.zeros(0)
    cut = plan.cut
    action = plan.chain
    card_s = plan.shot.film.end_card_s
    steps = np.arange(round(cut.seconds * RATE))
    score = samples(ROOM_TONES[plan.environment.room.name]).take(steps, mode="wrap")
    strikes = [(cut.seconds - card_s, CHIME, 0.6)] * bool(card_s)
    touch_s = float(cut.takes[0].film_times_of(np.array(action.kluster.time_s))) if action else np.inf
    if 0 < touch_s < cut.seconds:
        swell = np.interp(steps / RATE, (0, touch_s, touch_s + 0.1), (0.1, 0.8, 0))
        score += swell * samples(TENSION).take(steps, mode="wrap")
        strikes += [(share * touch_s, HEARTBEAT, 0.7) for share in (0.1, 0.45, 0.75)] + [
            (touch_s, COLLAPSE, 0.7)
        ]
    for time_s, voice, gain in strikes:
        stretch = score[max(0, round(time_s * RATE)) :][: len(samples(voice))]
        stretch += gain * samples(voice)[: len(stretch)]
    return score


def _ears(plan: RenderPlan, cue: Cue, film_s: float) -> Floats:
    across = plan.optics(film_s).pixels(np.array([cue.position]))[0, 0] / plan.page.picture_size[0]
    return ear_gains(cue.gain, across)
