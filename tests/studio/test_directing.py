"""The moments that a film shows, and where its camera looks."""

from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image
from planning import kit_of, plan_of

from kluster3d.cli.inputs import played_record
from kluster3d.formats.shot import Shot
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM
from kluster3d.record.timeline import Timeline
from kluster3d.studio.simulated.subjects import built_in_record
from kluster3d.studio.subject import still_life


def places(poses, stones):
    return np.array([poses[stone].position for stone in stones])


@pytest.mark.parametrize("out", ["a.png", "a.mp4", "a.glb"])
def test_a_kluster_is_shown_until_its_clump_has_formed(out):
    record = played_record(Path(__file__).with_name("long-chain.toml"))
    plan = plan_of(out, record, kluster=True)
    stones, last = plan.chain.kluster.stones, plan.table(plan.cut.seconds).poses
    assert len(stones) >= 4  # how the chain splits into clumps differs between processors
    klusters = [kluster for turn in record.turns for kluster in turn.klusters]
    assert len({stone for kluster in klusters for stone in kluster.stones}) > 8
    assert len(stones) == max(len(kluster.stones) for kluster in klusters)
    assert abs(places(last, stones) - places(record.end.layout.stones, stones)).max() < 2 * MM


def test_a_ramp_changes_speed_evenly_and_a_cut_goes_back():
    record = still_life()
    ramp = [
        {"at_s": 0.1, "speed": 0.4},
        {"time_s": 1, "speed": 0.1},
        {"time_s": 2, "at_s": 0.1, "speed": 0, "cut": True},
    ]
    cut, timeline = plan_of("a.mp4", record, ramp=ramp, film={"seconds": 3}).cut, Timeline(record)
    played = [
        cut.clock_time(film_s, timeline) - timeline.clock_time(0.1) for film_s in (0, 0.5, 1, 1.9, 2, 3)
    ]
    assert played == pytest.approx([0, 0.1625, 0.25, 0.34, 0, 0], abs=1e-3)
    with pytest.raises(BadInputError, match="runs backwards"):
        plan_of("a.mp4", record, ramp=[{"at_s": 0.4}, {"time_s": 1, "at_s": 0.1}])


def test_the_camera_jumps_at_a_cut_and_no_frame_is_blurred_across_it():
    plan = plan_of("a.mp4", camera=[{}, {"time_s": 1, "yaw_deg": 90, "cut": True}], staging={"hands": False})
    before, after = plan.optics(0).eye, plan.optics(1).eye
    assert np.linalg.norm(after - before) > 0.5
    assert plan.optics(0.99).eye == pytest.approx(before)
    assert plan.moment(1.0)(0.0)[1].eye == pytest.approx(after)


def test_a_following_camera_keeps_a_moving_stone_near_the_middle():
    plan = plan_of("a.mp4", kluster=True, camera=[{"follow": [0], "distance_mm": 200}])
    times = np.linspace(0, plan.cut.seconds, 9)
    path = np.array([plan.table(s).poses[0].position for s in times])
    seen = np.array([plan.optics(s).pixels(at[None])[0] for s, at in zip(times, path, strict=True)])
    assert np.ptp(path, axis=0).max() > 10 * MM
    assert np.ptp(seen, axis=0).max() < 0.5 * np.ptp(plan.optics(0).pixels(path), axis=0).max()


def test_each_seed_finds_its_own_long_chain_and_the_camera_holds_on_the_clump():
    plans = [plan_of("a.mp4", story="chain-reaction", seed=seed) for seed in (0, 1)]
    assert plans[0].table(0).poses != plans[1].table(0).poses
    for plan in plans:
        stones, hold_s = plan.chain.kluster.stones, plan.cut.seconds - plan.shot.film.end_card_s
        assert (len(stones) >= 12, plan.request.size, plan.cut.seconds) == (True, (1080, 1920), 6)
        assert plan.subject(0.3).arrangement.hands and plan.cut.record_time(0.3) < plan.chain.kluster.time_s
        assert plan.cut.record_time(hold_s - 0.5) >= plan.chain.formed_s
        seen = plan.optics(hold_s).pixels(places(plan.table(hold_s).poses, stones)) / (1080, 1920)
        assert seen.min() > 0 and seen.max() < 1 and np.ptp(seen[:, 0]) + np.ptp(seen[:, 1]) > 0.4


def test_highlights_of_a_recording_end_on_a_card_and_have_sound(run):
    line = f"render {Path(__file__).parents[1] / 'files/format-1/game.kluster'} --story highlights"
    assert run(f"{line} -o a.mp4 --size 72x128 --samples 1 --fps 3")[::2] == (0, "")
    with av.open("a.mp4") as film:
        frames = [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]
    with av.open("a.mp4") as film:
        assert max(abs(piece.to_ndarray()).max() for piece in film.decode(audio=0)) > 0.1
    assert len(frames) == 18 and frames[-1][:10].std() < 8 < frames[8][:40].std()


def test_how_to_play_is_a_real_game_in_six_pictures_and_speaks_the_language(run):
    record = built_in_record(Shot(story="how-to-play"))
    assert [bool(turn.klusters) for turn in record.turns] == [False] * 5 + [True, False, False]
    for language in ("en", "da"):
        command = f"render --story how-to-play --lang {language} -o {language}.png --size 160x160 --samples 1"
        assert run(command)[1:] == (f"Wrote {language}-1.png to {language}-6.png\n", "")
    english, danish = (
        np.array([Image.open(f"{name}-{k}.png") for k in range(1, 7)]) for name in ("en", "da")
    )
    assert (english[:, :120] == danish[:, :120]).all()
    assert (english[:, 125:] != danish[:, 125:]).any(axis=(1, 2, 3)).all()


def test_the_stories_are_listed_with_no_output_named(run):
    status, out, _ = run("render --story list")
    assert (status, [line.split()[0] for line in out.splitlines()]) == (
        0,
        ["chain-reaction", "highlights", "how-to-play", "rule-sheet"],
    )


@pytest.mark.parametrize(("seconds", "card_s"), [(6, 2), (15, 3.5)])
def test_a_clips_end_card_lasts_long_enough_to_read_and_names_and_shows_the_product(seconds, card_s):
    kit = kit_of(headline="Hold still", price="9 €", box={"title": "Klik"})
    plan = plan_of("a.mp4", kit=kit, story="chain-reaction", film={"seconds": seconds})
    card = plan.end_card
    words = [card.page.values["wording"][part] for part in ("headline", "subhead", "price")]
    assert (plan.shot.film.end_card_s, words, card.page.size) == (
        card_s,
        ["Klik", "Hold still", "9 €"],
        (1080, 1920),
    )
    assert card.opening.pouch and [thing.name for thing in card.opening.paperware] == ["box", "booklet"]
    assert plan.cut.record_time(seconds - card_s) >= plan.chain.formed_s
