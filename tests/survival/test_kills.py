import os
import random
import subprocess
import sys
from pathlib import Path
from time import sleep

from desk import Desk
from tables import place, played, trials
from xdriver import engine_of

from kluster3d.app import routes
from kluster3d.engine.queries import ReadRecording
from kluster3d.files.folders import data_folder, games_folder
from kluster3d.files.game_saver import GameSaver
from kluster3d.files.past_games import past_games
from kluster3d.files.progress import current_learner
from kluster3d.files.recordings import read_recording
from kluster3d.files.scores import load_scores
from kluster3d.files.settings import load_settings

TESTS = Path(__file__).parents[1]
ENDLESS_PLAYER = """
import random, sys
from pathlib import Path
from desk import RealTimeDesk
from kluster3d.app import routes
from kluster3d.engine.queries import ReadRecording
from tables import laid
desk, path = RealTimeDesk((320, 240)), Path(sys.argv[1])
desk.shell.change_settings(kluster_replay=False)
new = laid(game={"players": ["Solo"], "solo_faults": "unlimited"}).record
desk.open(routes.GameRoute(ReadRecording(path) if path.exists() else new, path))
while True:
    before = len(desk.screen.table.record.turns)
    desk.put(random.uniform(-60, 60), random.uniform(-60, 60))
    if len(desk.screen.table.record.turns) > before:
        print(len(desk.screen.table.record.turns), flush=True)
"""
BUSY_COPY = """
import sys
from pathlib import Path
from kluster3d.practice.drills import after_drill
from kluster3d.files.progress import change_learner
from kluster3d.files.settings import store_settings
for number in range(1, 61):
    change_learner(lambda learner: after_drill(learner, Path("mine.toml"), None))
    store_settings(**{sys.argv[1]: number / 60})
"""
ENDLESS_LEARNER = """
from itertools import count
from kluster3d.formats.scores import Score, Scores
from pathlib import Path
from kluster3d.practice.drills import after_drill
from kluster3d.files.progress import change_learner
from kluster3d.files.scores import kept_scores, load_scores
for number in count(len(load_scores())):
    change_learner(lambda learner: after_drill(learner, Path("mine.toml"), None))
    kept_scores().change(lambda old: Scores(games=(*old.games, Score(id=str(number), players=("Ada",)))))
    print(number + 1, flush=True)
"""


def python(code, *words):
    variables = os.environ | {"PYTHONPATH": os.pathsep.join([str(TESTS), *sys.path])}
    return subprocess.Popen(
        [sys.executable, "-c", code, *words], stdout=subprocess.PIPE, text=True, env=variables
    )


@trials(4, 100)
def test_a_kill_of_either_process_or_both_at_any_moment_loses_no_finished_turn(count, tmp_path, figure):
    rng, path, finished = random.Random(0), tmp_path / "game.kluster", 0
    for kill in range(count):
        with python(ENDLESS_PLAYER, path) as window:
            said = window.stdout.readline()
            engine = engine_of(window)
            sleep(rng.random())
            size = path.stat().st_size
            while kill % 2 and window.poll() is None and path.stat().st_size == size:
                pass  # every other kill waits for a save to begin
            if kill % 3:
                engine.kill()
            if kill % 3 == 1:  # the window lives on, and plays two more turns
                said += window.stdout.readline() + window.stdout.readline()
            window.kill()
            counts = [finished, *map(int, (said + window.stdout.read()).split())]
        assert (window.returncode, counts) == (-9, sorted(set(counts)))
        finished = counts[-1]
        assert len(read_recording(path).turns) >= finished
        assert max(game.turns for game in past_games()) >= finished
    figure(f"{finished} turns, in {len(list(past_games()))} entries of past games")


@trials(4, 100)
def test_a_kill_while_progress_and_scores_are_written_loses_none_of_them(count):
    rng = random.Random(0)
    for _ in range(count):
        with python(ENDLESS_LEARNER) as program:
            said = program.stdout.readline()
            sleep(rng.random() / 20)
            program.kill()
            stored = int((said + program.stdout.read()).split()[-1])
        scores = [int(score.id) for score in load_scores()]
        assert (program.returncode, scores) == (-9, list(range(len(scores))))
        assert current_learner().own_drills[0].result.attempts >= len(scores) >= stored
    assert not list(data_folder().glob("*unreadable*"))


def test_two_copies_keep_each_others_progress_and_settings():
    copies = [python(BUSY_COPY, key) for key in ("volume", "remanence_t")]
    assert [copy.communicate() and copy.returncode for copy in copies] == [0, 0]
    settings, problem = load_settings()
    assert (settings.volume, settings.remanence_t, problem) == (1, 1, None)
    assert current_learner().own_drills[0].result.attempts == 120


def test_two_copies_that_continue_one_game_each_keep_their_own_turns():
    desk = Desk()
    desk.sit_down(game={}, moves=[place(0, 0)])
    (path,) = games_folder().glob("*.kluster")
    desk.open(routes.GameRoute(ReadRecording(path), path), 1)
    other = played(game={}, moves=[place(0, 0), place(90, 0), place(0, 90)]).record
    GameSaver(other, path).save(other)
    desk.put(-90, 0)
    assert "Another window" in desk.words
    assert sorted(game.turns for game in past_games()) == [2, 3]


def test_what_a_kill_left_half_written_is_swept_up_once_it_is_old(tmp_path):
    old, young = tmp_path / ".kluster3d-0123abcd.part", tmp_path / ".kluster3d-4567abcd.part"
    for path in (old, young):
        path.touch()
    os.utime(old, (0, 0))
    GameSaver(played().record, tmp_path / "game.kluster")
    assert (old.exists(), young.exists()) == (False, True)


@trials(1, 10)
def test_a_killed_render_keeps_the_old_output_and_its_shot_and_then_goes_on(count, tmp_path, run):
    rng, film = (
        random.Random(0),
        "render --kluster --size 64x36 --seconds 2 --fps 20 -o a.mp4 --save-shot a.toml",
    )
    for _ in range(count):
        Path("a.mp4").write_text("old")
        with python("from kluster3d.cli import main; main()", *film.split()) as program:
            frames = rng.randrange(1, 20)
            while program.poll() is None and len(list(Path().glob("a.mp4.parts/*.png"))) < frames:
                sleep(0.01)
            program.kill()
        assert (program.returncode, Path("a.mp4").read_text()) == (-9, "old")
        assert run("render a.toml -o a.mp4")[:2] == (0, "Wrote a.mp4: 40 frames\n")
