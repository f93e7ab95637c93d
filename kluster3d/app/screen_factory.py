"""Which screen each route opens, and what must be loaded first."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Any

from kluster3d.app import routes
from kluster3d.app.routes import MenuRoute
from kluster3d.app.screen import Screen
from kluster3d.app.screens.loading import Loading, LoadingScreen, LoadingStage, in_thread
from kluster3d.app.screens.menus.appearance import AppearanceScreen
from kluster3d.app.screens.menus.browser import Browser
from kluster3d.app.screens.menus.course import Course
from kluster3d.app.screens.menus.daily import DailyTable
from kluster3d.app.screens.menus.history import HistoryScreen
from kluster3d.app.screens.menus.key_settings import KeySettings
from kluster3d.app.screens.menus.ladder import Ladder
from kluster3d.app.screens.menus.main import MainMenu
from kluster3d.app.screens.menus.my_set import MySet
from kluster3d.app.screens.menus.new_cup import NewCup
from kluster3d.app.screens.menus.new_game import NewGame
from kluster3d.app.screens.menus.past_games import PastGames
from kluster3d.app.screens.menus.phones import PhonesScreen
from kluster3d.app.screens.menus.practice import Practice
from kluster3d.app.screens.menus.progress import ProgressScreen
from kluster3d.app.screens.menus.rules import Rules
from kluster3d.app.screens.menus.settings import SettingsScreen
from kluster3d.app.screens.own_table.editor import EditorScreen
from kluster3d.app.screens.own_table.start import OwnTable
from kluster3d.app.screens.play.demonstration import Demonstration
from kluster3d.app.screens.play.drill import DrillScreen
from kluster3d.app.screens.play.exercises import drill_exercise, for_own_set, instead_of, puzzle_exercise
from kluster3d.app.screens.play.game import GameScreen
from kluster3d.app.screens.play.hand_trial import HandTrial
from kluster3d.app.screens.play.lessons import lessons
from kluster3d.app.screens.play.retry import RetryScreen
from kluster3d.app.screens.play.sandbox import SandboxScreen
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.screens.play.tutorial import Tutorial
from kluster3d.app.screens.playback.eye import EyeScreen, any_round
from kluster3d.app.screens.playback.replay import ReplayScreen
from kluster3d.app.screens.playback.review import ReviewScreen
from kluster3d.app.screens.playback.slow_motion import SlowMotionScreen
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import LayTable, PlaySolution, WarmUp
from kluster3d.formats.scene import GAME_STONES
from kluster3d.look.table.surfaces import top_material
from kluster3d.model.errors import LeftOutError
from kluster3d.phrases.practice import set_words
from kluster3d.practice.hand_error import trial_scene
from kluster3d.record.game_record import GameRecord
from kluster3d.text import tr

_PAGES: dict[MenuRoute, Callable[[Shell], Screen]] = {
    MenuRoute.MAIN_MENU: MainMenu,
    MenuRoute.NEW_GAME: NewGame,
    MenuRoute.PRACTICE: Practice,
    MenuRoute.COURSE: Course,
    MenuRoute.PROGRESS: ProgressScreen,
    MenuRoute.HISTORY: HistoryScreen,
    MenuRoute.PAST_GAMES: PastGames,
    MenuRoute.RULES: Rules,
    MenuRoute.SETTINGS: SettingsScreen,
    MenuRoute.CONTROLS: KeySettings,
    MenuRoute.APPEARANCE: AppearanceScreen,
    MenuRoute.CUP: NewCup,
    MenuRoute.LADDER: Ladder,
    MenuRoute.PHONES: PhonesScreen,
    MenuRoute.MY_SET: MySet,
    MenuRoute.OWN_TABLE: OwnTable,
}


def screen_for(shell: Shell, route: routes.Route) -> Screen:
    match route:
        case MenuRoute():
            return _PAGES[route](shell)
        case routes.DailyRoute(day):
            return DailyTable(shell, day)
        case routes.ReviewRoute(record, rule):
            return ReviewScreen(shell, record, rule)
        case routes.SlowMotionRoute(record):
            return SlowMotionScreen(shell, record)
    return LoadingScreen(shell, _loading(shell, route))


def _loading(shell: Shell, route: routes.Route) -> Loading:
    match route:
        case routes.GameRoute(source, save_as):
            record = yield from _table(shell, source, WarmUp())
            shell.router.go_home()
            _tell_of_set(shell, record)
            return GameScreen(shell, record, save_as)
        case routes.SandboxRoute(source, layout):
            record = yield from _table(shell, source, WarmUp(aids=True))
            if not (record.turns or all(stone.pole_known for stone in record.setup.scene.stones)):
                return EditorScreen.of(shell, record)  # The sandbox would show poles that were only guessed.
            shell.router.go_home()
            return SandboxScreen(shell, record, layout or record.end.layout)
        case routes.LessonRoute(number):
            record = yield from _table(shell, LayTable(lessons()[number].scene), WarmUp())
            _leave_table(shell)
            return Tutorial(shell, number, record)
        case routes.DrillRoute() | routes.PuzzleRoute():
            return (yield from _exercise(shell, route))
        case routes.EyeRoute():
            return (yield from _eye_round(shell, route))
        case routes.RetryRoute(start, hand_error_mm):
            record = yield from _table(shell, start, WarmUp(aids=True))
            return RetryScreen(shell, record, hand_error_mm)
        case routes.HandTrialRoute():
            record = yield from _table(shell, LayTable(trial_scene(tr("Learner"))), WarmUp())
            _leave_table(shell)
            return HandTrial(shell, record)
        case routes.ReplayRoute(source, coached):
            record = yield from _table(shell, source, None)
            _tell_of_set(shell, record)
            return ReplayScreen(shell, record, coached)
        case routes.BrowseRoute():
            return Browser(shell, route)
        case routes.PhotoRoute():
            return (yield from _photo(shell, route))
    raise TypeError(f"{route!r} is no route")


def _exercise(shell: Shell, route: routes.DrillRoute | routes.PuzzleRoute) -> Loading:
    exercise = drill_exercise(route) if isinstance(route, routes.DrillRoute) else puzzle_exercise(route)
    if (strength_t := shell.settings.strength_t) is not None:
        yield from _kernels(shell, WarmUp(aids=True))
        try:
            exercise = yield from for_own_set(exercise, shell.engine, strength_t)
        except LeftOutError as error:
            shell.notify(tr("“{title}” is left out. {cause}", title=exercise.words.title, cause=error), 15)
            following = instead_of(exercise)
            return screen_for(shell, following) if following else None
    record = yield from _table(shell, LayTable(exercise.task.scene, exercise.path), WarmUp(aids=True))
    if exercise.stage == "show":
        solved = yield tr("Laying the table…"), shell.engine.ask(PlaySolution(record, exercise.task.solution))
        _leave_table(shell)
        return Demonstration(shell, exercise, solved)
    _leave_table(shell)
    return DrillScreen(shell, exercise, record)


def _eye_round(shell: Shell, route: routes.EyeRoute) -> Loading:
    """The next one is made while this one is played."""
    yield from _kernels(shell, WarmUp(aids=True))
    asked = yield tr("Laying the table…"), route.prepared or shell.engine.ask(any_round(route.kind))
    yield from _table(shell, asked.start, None)
    _leave_table(shell)
    return EyeScreen(shell, asked, replace(route, prepared=shell.engine.ask(any_round(route.kind))))


def _photo(shell: Shell, route: routes.PhotoRoute) -> Loading:
    def load_studio() -> Callable[..., Screen]:
        from kluster3d.app.screens.photo.screen import PhotoScreen  # the studio is slow to import
        from kluster3d.studio.preview import warm_up

        warm_up(route.table)
        return PhotoScreen

    photo: Callable[..., Screen] = yield tr("Setting up the lamps…"), in_thread(load_studio)
    return photo(shell, route)


def _table(
    shell: Shell, source: routes.RecordSource, warm_up: WarmUp | None
) -> Generator[LoadingStage, Any, GameRecord]:
    laying = tr("Laying the table…")
    record: GameRecord = (
        source if isinstance(source, GameRecord) else (yield laying, shell.engine.ask(source))
    )
    prepared = in_thread(partial(_prepare_to_show, record))
    if warm_up:
        yield from _kernels(shell, warm_up)
    yield laying, prepared
    return record


def _prepare_to_show(record: GameRecord) -> None:
    top_material(record.setup.scene.table.surface, False)
    for stone in record.setup.stones[:GAME_STONES]:
        _ = stone.shape.standings


def _kernels(shell: Shell, warm_up: WarmUp) -> Generator[LoadingStage, Any, None]:
    yield tr("Compiling the magnets. Only the first time is slow…"), shell.engine.ask(warm_up)


def _tell_of_set(shell: Shell, record: GameRecord) -> None:
    """Somebody who has two sets is told which one a table has."""
    own_t = shell.settings.remanence_t
    remanence_t = record.setup.scene.set.remanence_t
    if own_t is not None and remanence_t in (own_t, None):
        shell.notify(set_words(remanence_t), 3)


def _leave_table(shell: Shell) -> None:
    for screen in shell.router.screens[:]:
        if isinstance(screen, TableScreen | Demonstration | EyeScreen):
            shell.router.close(screen)
