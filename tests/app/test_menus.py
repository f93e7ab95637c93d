import pytest
from desk import Desk
from tables import make, place

from kluster3d.app.routes import GameRoute, MenuRoute
from kluster3d.files.folders import settings_file
from kluster3d.files.opening import new_record
from kluster3d.files.settings import load_settings
from kluster3d.formats.scene import Scene
from kluster3d.game.simulation import Simulation
from kluster3d.model.loop import Loop
from kluster3d.rules.difficulty import PRESETS, difficulty_of, new_game_values


@pytest.fixture
def desk():
    return Desk()


def test_a_second_launch_goes_straight_to_the_menu(desk):
    desk.shell.router.open(MenuRoute.MAIN_MENU)
    desk.frame()
    assert "New game" in desk.words


def test_every_choice_at_set_up_reaches_the_game(desk):
    desk.click("New game")
    desk.click("3")
    desk.click("Name")
    desk.type("李 \x01{x}%sX\b")
    desk.click("›", 1)  # the first player's colour
    desk.click("›", 2)  # and their hand
    for label in ("Green", "Table", "Slate", "Oval", "House rules", "3", "Wins", "Any touch", "30 s"):
        desk.click(label, -1)
    for switch in range(4):
        desk.click("On", switch)
    desk.click("Start")
    scene, tally = desk.game.setup.scene, desk.game.turn.tally
    assert scene.set.generator == 3
    assert scene.game.model_dump(exclude={"hands", "solo_faults"}) == {
        "players": ("李 {x}%s", "Red", "Green"),
        "colours": ("blue", "red", "green"),
        "hand_sizes": (9, 7, 8),
        "first": 2,
        "kluster": "touch",
        "turn_seconds": 30,
        "take_backs": True,
        "show_poles": True,
        "aids": False,
        "play_on": True,
        "grip": "real",
        "grips": None,
        "teaching": True,
        "teams": None,
    }
    assert (scene.table.surface, scene.cord.shape, scene.match.games, scene.match.scoring) == (
        "slate",
        "oval",
        3,
        "wins",
    )
    assert [len(hand) for hand in tally.hands] == [9, 7, 8]
    assert "▲ 李 {x}%s" in desk.words


def test_a_loop_drawn_by_hand_is_played_on_and_a_crossed_one_is_refused(desk):
    for label in ("New game", "Table", "Draw the loop by hand"):
        desk.click(label)
    desk.wait(1)
    desk.hold((-100, -80), (100, 80), (100, -80), (-100, 80), seconds=0.1)
    desk.let_go(0.1)
    assert "crosses or touches itself" in desk.words
    desk.hold((-150, -60), (150, -60), (150, 60), (-150, 60), seconds=0.1)
    desk.let_go(0.1)
    desk.click("Start")
    loop = Loop(desk.game.world.cord.points)
    assert (loop.holds((0.14, 0.04)), loop.holds((0, 0.07))) == (True, False)


def test_a_rebound_key_works_swaps_with_its_old_owner_and_is_stored(desk):
    for label in ("Settings", "Controls", "F"):
        desk.click(label)
    desk.press("s", "escape", "escape")
    assert load_settings()[0].keys == {"flip": "s", "stance": "f"}
    desk.sit_down(game={})
    desk.press("f")
    assert desk.screen.table.placement.attitude.stance == "edge"


def test_a_language_flag_is_not_stored_but_a_chosen_language_is():
    desk = Desk(language="fr")
    desk.click("Réglages")
    desk.click("Oui", 1)
    assert load_settings()[0].language == "system"
    desk.click("Dansk")
    assert (load_settings()[0].language, "Indstillinger" in desk.words) == ("da", True)


def test_damaged_settings_give_a_message_and_the_menu_opens():
    settings_file().parent.mkdir()
    settings_file().write_text("volume = loud")
    words = Desk().words
    assert "A file is damaged" in words
    assert "New game" in words


def test_the_set_up_remembers_the_players_their_grips_and_the_difficulty(desk):
    for label in ("New game", "Tight", "3", "Name"):
        desk.click(label)
    desk.type("Ada")
    desk.click("■ Real")
    desk.click("Person", -1)
    desk.click("Start")
    first = desk.game.setup.scene
    again = Desk()
    again.click("New game")
    again.click("Start")
    for scene in (first, again.game.setup.scene):
        assert (scene.game.players, scene.game.grips) == (
            ("Ada", "Blue", "bot:novice"),
            ("real", "steady", "real"),
        )
        assert scene.cord.length_mm == PRESETS["tight"].cord_length_mm(3)


@pytest.mark.parametrize("difficulty", PRESETS)
def test_each_difficulty_can_be_chosen_and_classic_is_the_default(desk, difficulty):
    desk.click("New game")
    if difficulty != "classic":
        desk.click(difficulty.title())
    desk.click("Start")
    assert difficulty_of(desk.game.setup.scene) == difficulty


def test_a_solo_game_keeps_its_best(desk):
    scene = Scene(**new_game_values(["Red"], 1, "classic", None))
    for clean, words in ((2, "2 down, faults 3. A new record!"), (1, "2 down, faults 3. Review")):
        game = make(Simulation(new_record(scene)), *[place(-100, 0), place(100, 0)][:clean])
        while not game.over:  # each of these lies over the line
            make(game, place(0, 124, stance="flat", yaw_deg=90, path_mm=[(0, 124, 30)]))
        desk.open(GameRoute(game.record), 2)
        assert f"Classic: best is {words}" in desk.words
