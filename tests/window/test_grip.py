"""The real grip under a real pointer, and keys on a layout with no Latin letters."""

import subprocess
from time import sleep

import pytest
from xplayer import MousePlayer

from kluster3d.files.recordings import read_recording
from kluster3d.rules.deal import face_up

PULLING = {"north": "south", "south": "north"}[face_up(0, 0, 10)]
TIGHT_MM = 53


def seated(launch, tmp_path, stones=""):
    scene = tmp_path / "table.toml"
    scene.write_text(f'[set]\ngenerator = 2\n[game]\ngrip = "real"\nhands = [[10, 11], [12, 13]]\n{stones}')
    return MousePlayer(launch, tmp_path / "seen.json", "play", scene, "--record", tmp_path / "game.kluster")


def first_turn(player, tmp_path):
    path = tmp_path / "game.kluster"
    return player.until(lambda: path.exists() and read_recording(path).turns)[0]


@pytest.mark.parametrize(
    ("gap_mm", "held", "faults"), [(TIGHT_MM, False, True), (TIGHT_MM, True, False), (100, False, False)]
)
def test_in_a_tight_spot_a_click_makes_the_kluster_that_a_steered_descent_avoids(
    launch, tmp_path, gap_mm, held, faults
):
    player = seated(launch, tmp_path, f'[[stones]]\nat_mm = [0, {gap_mm}]\npole = "{PULLING}"')
    player.until(lambda: player.seen["ready"])
    player.point(player.spot(0))
    if held:
        x, y = player.spot(0)
        player.point((x, y + 2.5 * (player.spot(121)[0] - x) / 121))  # about 3 mm against the pull
        player.act(*player.DOWN)
        player.sees("Release: let go")
        player.act(*player.UP)
    else:
        player.act("click", 1)
    turn = first_turn(player, tmp_path)
    assert bool(turn.klusters) == faults
    assert faults or abs(turn.end.layout.stones[10].position[1]) < 0.002


@pytest.mark.parametrize("layout", ["ru", "gr", "fr"])
def test_a_letter_key_works_once_on_any_layout(launch, tmp_path, layout):
    _, environment = launch("true")
    subprocess.run(["setxkbmap", layout], env=environment, check=True)
    player = seated(launch, tmp_path)
    player.until(lambda: player.seen["ready"])
    player.point(player.spot(0))
    player.act("key", 43)  # X's code for the key that is H on QWERTY and AZERTY
    sleep(0.3)
    player.sees("Slide at 1 mm")
