from xplayer import MousePlayer

from kluster3d.files.drills import load_progress


def test_a_tilt_drill_is_solved_with_the_pointer(launch, tmp_path):
    player = MousePlayer(launch, tmp_path / "seen.json", "practice", "slanted-facet")
    player.press("Slant")
    player.put(0)
    player.sees("Solved!")
    assert player.kill() == ""
    assert load_progress().drills["slanted-facet"].best_seconds > 0
