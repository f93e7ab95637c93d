"""A walk through every screen."""

from pathlib import Path
from time import sleep

from tables import place, stone

from kluster3d.app.input.state import Moved
from kluster3d.app.screens.failure import Failure
from kluster3d.app.screens.finishing import Finishing
from kluster3d.app.screens.loading import LoadingScreen, in_thread
from kluster3d.app.screens.play.drill import DrillScreen
from kluster3d.app.screens.play.lessons import lessons
from kluster3d.files.drills import all_drills
from kluster3d.phrases.practice import drill_words, eye_questions
from kluster3d.text import tr, trn

NAMES = ["Søren", "Zoë", "Łukasz", "Мария"]


def every_screen(desk):
    """Yields a name at each."""
    for part in PARTS:
        yield from part(desk)


def _menus(desk):
    yield "menu"
    step = tr("Compiling the magnets. Only the first time is slow…"), in_thread(lambda: sleep(0.3))
    desk.shell.router.push(LoadingScreen(desk.shell, (one for one in [step])))
    desk.frame(0.5)
    yield "waiting"
    desk.wait()
    for label in ("Rules", "Settings", "Hands and room", "Controls"):
        desk.click(tr(label))
        yield label.lower()
        if label != "Settings":
            desk.press("escape")
    desk.press("escape")


def _mishaps(desk):
    shell = desk.shell
    for name, screen in (("failure", Failure(shell, "ZeroDivisionError")), ("finishing", Finishing(shell))):
        shell.render_failure = tr("It could not be rendered. {cause}", cause="ENOSPC")
        shell.router.push(screen)
        desk.wait()
        yield name
        shell.router.close(screen)
    desk.wait()


def _tutorial(desk):
    desk.click(tr("Tutorial"))
    for lesson in range(len(lessons())):
        desk.wait(0.6)
        yield f"lesson-{lesson}"
        desk.click(tr("Skip"))


def _set_up(desk):
    desk.click(tr("New game"))
    desk.click("4")
    desk.wait(0.6)
    yield "players"
    desk.click("1")
    desk.click(tr("House rules"))
    yield "house-rules"
    desk.click(tr("Table"))
    desk.click(tr("Felt"))
    yield "table"
    desk.shell.browsed_folder = Path(__file__).with_name("files") / "meshes"
    desk.click(tr("Your own stones"))
    yield "browser"
    desk.click(trn("Use this {count} file", "Use these {count} files", 16))
    desk.until(lambda: len(desk.screen._stones) == 14)
    yield "own-stones"
    desk.press("escape")
    desk.click(tr("Draw the loop by hand"))
    desk.wait(0.8)
    desk.hold((-90, -60), (80, -80), (130, 50), (0, 90), seconds=0.1)
    yield "drawing"
    desk.let_go(0.1)
    desk.press("escape")


def _events(desk):
    for name, label in (("ladder", tr("Ladder")), ("daily", tr("Daily table"))):
        desk.click(label)
        yield name
        desk.press("escape")
    desk.click(tr("Cup"))
    desk.click("7")
    desk.click(tr("Let phones in"))
    yield "cup"
    desk.click(tr("Start"))
    yield "draw"
    desk.press("escape")
    desk.click(tr("Phones"))
    yield "phones"
    desk.click(tr("Shut phones out"))
    desk.press("escape", "escape")


def _practice(desk):
    desk.click(tr("Practice"))
    yield "practice"
    desk.click(tr("Progress"))
    yield "progress"
    desk.click(tr("History"))
    yield "history"
    desk.press("escape", "escape")
    desk.click("+")
    yield "new-player"
    desk.press("escape")
    desk.click(tr("Measure your hand"))
    desk.wait(0.6)
    yield "hand-trial"
    desk.click(tr("Back"))
    desk.click(eye_questions()["gap"][0])
    desk.wait(0.6)
    yield "eye"
    desk.click("   B   ")
    yield "eye-answer"
    desk.press("escape")
    desk.click(tr("All chapters"))
    yield "course"
    desk.click(drill_words(next(iter(all_drills()[0].values()))).title)
    desk.wait(0.6)
    yield "demonstration"
    desk.click(tr("Your turn"))
    desk.wait(0.6)
    desk.click(tr("Hint"))
    desk.press("s")
    yield "drill"
    desk.put(0, -24)
    desk.until(lambda: isinstance(desk.screen, DrillScreen) and desk.screen.attempt.outcome == "fault")
    desk.wait(0.6)
    yield "missed"
    desk.click(tr("Menu"))
    desk.click(tr("Main menu"))


def _sandbox(desk):
    desk.click(tr("Practice"))
    desk.click(tr("Sandbox"))
    desk.wait(0.6)
    desk.put(60, 0)
    desk.click(tr("Room left"))
    desk.send(Moved(desk.pixel(-20, 0)))
    desk.until(lambda: "180°" in desk.words)  # the chart of turns and tilts
    yield "sandbox"
    for name, label in (("numbers", tr("By number")), ("save", tr("Save")), ("open", tr("Open"))):
        desk.click(label)
        yield name
        desk.press("escape")
    desk.click(tr("Menu"))
    desk.click(tr("Main menu"))


def _real_set(desk):
    desk.click(tr("Practice"))
    desk.click(tr("My set"))
    for text in ("800", "44", "52"):
        desk.type(text)
        yield f"my-set-{text}"
        desk.click(tr("Next"))
    desk.until(lambda: tr("Use my set") in desk.words)
    yield "my-set-matched"
    desk.press(*["escape"] * 4)
    desk.click(tr("Your own table"))
    yield "own-table"
    desk.click(tr("Set up by hand"))
    desk.click_at(tuple(desk.screen.view.points((20, 30)) * desk.shell.ui.scale))
    yield "editor-stone"
    desk.click(tr("Analyse"))
    desk.until(lambda: desk.screen.counsel)
    yield "editor"
    seating = tr("In hand: {sizes}  ·  To move: {name}", sizes="12 + 11", name=tr("You"))
    for name, label in (("seating", seating), ("keep", tr("Keep"))):
        desk.click(label)
        yield name
        desk.press("escape")
    desk.press("escape", "escape", "escape")


def _game(desk):
    game = {
        "players": NAMES,
        "hands": [[8, 9, 10], [11, 12], [13, 14, 15], [16, 17, 18]],
        "take_backs": True,
        "turn_seconds": 60,
    }
    match = {"games": 2, "played": [{"stones_left": [2, 3, 0, 1], "winners": [2]}]}
    stones = [
        stone(-70, 40, stance="edge", yaw_deg=60),
        stone(60, 60, stance="edge"),
        stone(70, -50),
        stone(-80, -50),
    ]
    desk.sit_down(game=game, match=match, stones=stones, moves=[place(-10, 110), place(0, -110)])
    desk.send(Moved(desk.pixel(-22, 22)))
    desk.wait(0.6)
    yield "play"
    desk.hold((-22, 22))
    yield "leaning"
    desk.hold((-60, 36), seconds=0.5)
    desk.let_go(0.2)
    desk.until(lambda: tr("Any button skips") in desk.words)
    desk.wait(1)
    yield "slow-motion"
    desk.press("space")
    desk.wait(0.8)
    yield "kluster"
    desk.wait(4)
    desk.press(*"hhhhh")
    desk.hold((120, 10), (141, 10))
    desk.let_go()
    yield "out"
    desk.wait(4)
    desk.press("escape")
    yield "pause"
    desk.click(tr("Restart"))
    yield "sure"
    desk.press("escape")
    desk.click(tr("Review the last turn"))
    desk.wait(3)
    yield "review"
    desk.click(tr("The call stands"))
    desk.put(-70, 40)
    desk.put(-5, -5)
    desk.wait(3)
    yield "results"
    desk.click(tr("Replay"))
    desk.wait(1)
    yield "replay"
    desk.press("p")
    yield "photo"
    desk.click(tr("Picture"))
    yield "photo-finish"
    desk.press("escape")
    desk.click(tr("Coach"))
    desk.until(lambda: desk.screen.analysis.share_done == 1)
    desk.click(tr("Next mistake"))
    desk.wait(1)
    yield "coach"
    desk.click(tr("Lessons"))
    yield "lessons"
    desk.press("escape")
    desk.click(tr("Retry this turn"))
    desk.wait(0.6)
    yield "retry"
    desk.shell.router.go_home()
    desk.wait()
    desk.click(tr("Past games"))
    yield "games"
    desk.press("escape")


# Each begins and ends at the main menu.
PARTS = [_menus, _mishaps, _set_up, _events, _tutorial, _practice, _sandbox, _real_set, _game]
