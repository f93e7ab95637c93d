from kluster3d.sound import mood

HERE = (0, 0, 0)


def test_a_bigger_kluster_booms_deeper_and_louder():
    pair, clump = mood.collapse(2), mood.collapse(10)
    assert clump.pitch < pair.pitch
    assert clump.gain > pair.gain


def test_the_drone_is_silent_far_from_other_stones_and_rises_with_the_load():
    assert mood.tension(0.01, HERE) == []
    (light,), (heavy,) = mood.tension(0.1, HERE), mood.tension(0.5, HERE)
    assert heavy.pitch > light.pitch
    assert heavy.gain > light.gain


def test_the_heart_beats_as_often_at_any_frame_rate():
    def beats(frames_a_second):
        frames = range(10 * frames_a_second)
        return sum(len(mood.heartbeats(k / frames_a_second, (k + 1) / frames_a_second)) for k in frames)

    assert beats(15) == beats(144) == 23
