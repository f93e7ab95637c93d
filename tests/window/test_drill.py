from xplayer import MousePlayer

from kluster3d.files.progress import current_learner
from kluster3d.practice.drills import result_in


def test_a_tilt_drill_is_solved_with_the_pointer(launch, tmp_path):
    (tmp_path / "mine.toml").write_text(
        "title = 'Mine'\nlesson = 'Lean it.'\ngoal.tilt_deg = [55, 72]\n"
        "[scene.game]\nplayers = ['Me']\nhands = [[21]]\n[[solution]]\ndo = 'place'\nstance = 'slant'"
    )
    player = MousePlayer(launch, tmp_path / "seen.json", "practice", str(tmp_path / "mine.toml"))
    player.press("Slant")
    player.put(0)
    player.sees("Now without aids")
    assert player.kill() == ""
    assert result_in(current_learner(), tmp_path / "mine.toml").best_seconds > 0
