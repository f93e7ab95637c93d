"""A kluster in the real window stands, though the whole program is killed as it begins."""

import psutil
from xdriver import engine_of
from xplayer import MousePlayer

from kluster3d.files.past_games import past_game_paths
from kluster3d.files.recordings import read_recording

SCENE = """
game = { players = ["Ada", "Ben"], hands = [[10, 11], [12, 13]] }
stones = [{ at_mm = [14, 0] }]
"""


def test_a_kill_at_the_snap_and_then_continue_finds_the_kluster(launch, tmp_path):
    (tmp_path / "snap.toml").write_text(SCENE)
    player = MousePlayer(launch, tmp_path / "seen.json", "play", tmp_path / "snap.toml")
    player.until(lambda: player.seen["ready"])
    player.point(player.spot(0))
    engine = engine_of(player.program)
    player.xdotool("click", 1)
    player.until(lambda: player.seen["sees_fault"])  # Whatever the window is told must be on disk by then.
    psutil.Process(player.program.pid).suspend()  # or it would start another engine
    engine.kill()
    player.kill()
    (path,) = past_game_paths()

    player = MousePlayer(launch, tmp_path / "seen.json")
    player.press("Continue")
    player.until(lambda: player.seen["ready"])
    assert player.kill() == ""
    assert list(past_game_paths()) == [path]
    tally = read_recording(path).end.tally
    assert (tally.faults, tally.hands[0], tally.to_play) == ((1, 0), (0, 10, 11), 1)
