"""Phones at the table: seats, calls, votes, and a living room's mishaps."""

import pytest
from party_desk import PartyDesk
from tables import place, stone

from kluster3d.app.routes import MenuRoute
from kluster3d.model.geometry import MM

GAME = {"players": ["Ada", "Bo"], "hands": [[2, 3, 6], [4, 5, 7]], "grip": "real"}


def height_mm(desk):
    snapshot = desk.screen.table.frame.snapshot
    return snapshot.stones[snapshot.held].position[2] / MM


def test_guests_take_the_free_seats_at_set_up_and_the_others_watch(desk):
    desk.click("New game")
    assert desk.shell.party is None
    desk.click("Let phones in")
    phones = [desk.join(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    assert "Open to phones: 5" in desk.words
    desk.click("Start")
    desk.until(lambda: all(phone.state.get("screen") == "table" for phone in phones))
    assert desk.game.setup.scene.game.players == ("Ada", "Bo", "Cy", "Di")
    assert [phone.state["seat"] for phone in phones] == [0, 1, 2, 3, None]


def test_a_phone_and_the_mouse_take_turns_and_the_mouse_cannot_play_the_phones(desk):
    game = desk.sit_down(game=GAME)
    ada = desk.join("Ada")
    desk.put(0, 0)
    assert game.turns == []
    desk.set_down(ada, -60, 20)
    desk.wait(1.5)  # The view goes round to Bo.
    desk.put(60, 0)
    assert [turn.player for turn in game.turns] == [0, 1]
    assert game.start.layout.stones[game.turns[0].placed].position[:2] == pytest.approx(
        (-60 * MM, 20 * MM), abs=MM
    )


@pytest.mark.parametrize("is_feel_on", [False, True])
def test_the_mover_feels_a_pole_from_above_and_a_flip_turns_the_pull_round(desk, is_feel_on):
    desk.sit_down(set={"generator": 3}, game=GAME, stones=[stone(0, 0)])
    ada, bo = desk.join("Ada"), desk.join("Bo")
    if is_feel_on:
        ada.act("feel")
    felt = []
    for _ in range(2):
        ada.act("lower", at_mm=(0, 0))
        desk.until(lambda: ada.state["hand"]["upwards"])
        assert ada.state["hand"]["isFeeling"]
        felt.append(ada.state["hand"]["upwards"])
        ada.act("release")
        desk.until(lambda: height_mm(desk) > 115 and not ada.state["hand"]["upwards"])
        ada.act("flip")
    assert (sorted(felt), desk.game.turns, "hand" in bo.state) == ([-1, 1], [], False)


def test_calls_are_scored_and_the_results_name_the_best_caller(desk):
    desk.sit_down(game=GAME | {"hands": [[2, 3], [4, 5]]})
    ada, bo, cy = map(desk.join, ("Ada", "Bo", "Cy"))
    for mover, spot, calls in (
        (ada, (0, 0), {ada: "safe", bo: "safe", cy: "snap"}),
        (bo, (24, 0), {ada: "safe", cy: "snap"}),
        (ada, (0, 0), {bo: "snap", cy: "safe"}),
    ):
        desk.until(
            lambda calls=calls, mover=mover: (
                mover.state.get("hand") and all(phone.state["turn"] == mover.state["turn"] for phone in calls)
            )
        )
        for phone, call in calls.items():
            phone.act("call", call=call)
        desk.set_down(mover, *spot)
    assert dict(desk.shell.party.calls.points) == {"Ada": -1, "Bo": 0, "Cy": 3}
    desk.until(lambda: "Best caller: Cy, with 3." in desk.words)


def test_a_call_after_the_stone_is_let_go_does_not_count(desk):
    desk.sit_down(game=GAME)
    ada, bo = desk.join("Ada"), desk.join("Bo")
    desk.lower(ada, 0, 0)
    turn = ada.state["turn"]
    ada.act("release")
    desk.until(lambda: not ada.state.get("hand"))
    bo.say(do="call", call="safe", turn=turn)
    desk.wait(2)
    assert (len(desk.game.turns), desk.shell.party.calls.points["Bo"], desk.shell.party.calls.open) == (
        1,
        0,
        {},
    )


@pytest.mark.parametrize(("second_vote", "ruling"), [("void", "void"), ("stands", "stands")])
def test_a_dispute_is_overruled_only_if_all_players_vote_so(desk, second_vote, ruling):
    game = desk.sit_down(game=GAME | {"take_backs": True}, moves=[place(0, 0), place(10, 0)])
    ada, bo, onlooker = map(desk.join, ("Ada", "Bo", "Cy"))
    assert (bo.state["mayDispute"], onlooker.state["mayDispute"]) == (True, False)
    bo.act("dispute")
    desk.until(lambda: onlooker.state["screen"] == "vote")
    bo.say(do="vote", ruling="void")
    onlooker.say(do="vote", ruling="void")
    desk.click("Play the turn again")  # The screen has no vote here, since both players have phones.
    desk.until(lambda: "Still to vote: Ada." in desk.words)
    assert game.turns[-1].ruling is None
    ada.say(do="vote", ruling=second_vote)
    desk.until(lambda: game.turns[-1].ruling)
    assert game.turns[-1].ruling == ruling


@pytest.mark.parametrize("mishap", ["closes", "falls silent"])
def test_a_lost_phone_lifts_its_stone_stops_the_timer_and_gets_its_seat_back(desk, mishap):
    game = desk.sit_down(game=GAME | {"turn_seconds": 20})
    ada = desk.join("Ada")
    desk.lower(ada, 0, 0)
    desk.phones.remove(ada)
    if mishap == "closes":
        ada.socket.close()
    desk.until(lambda: "Waiting for Ada’s phone…" in desk.words)
    desk.wait(25)
    assert (height_mm(desk) > 100, game.turns) == (True, [])
    again = desk.connect(desk.url_of(ada))
    desk.set_down(again, 30, 0)
    assert [event.kind for event in game.turns[0].events] == ["placed"]
    ada.socket.close()


def test_the_host_can_play_a_turn_for_a_phone_that_stays_away(desk):
    game = desk.sit_down(game=GAME)
    desk.join("Ada").socket.close()
    desk.until(lambda: "Waiting for" in desk.words)
    desk.click("Play it here")
    desk.put(0, 0)
    assert [turn.player for turn in game.turns] == [0]


def test_continue_brings_the_phones_back_at_the_same_address(desk, monkeypatch):
    desk.sit_down(game=GAME)
    ada, bo = desk.join("Ada"), desk.join("Bo")
    desk.set_down(ada, -60, 0)
    url = desk.url_of(bo)
    desk.shell.router.quit()
    desk.close()

    next_day = PartyDesk(monkeypatch)
    assert next_day.shell.party is None
    next_day.click("Continue, with phones")
    next_day.set_down(next_day.connect(url), 60, 0)
    next_day.close()
    assert [turn.player for turn in next_day.game.turns] == [0, 1]


def test_continue_does_not_bring_back_a_guest_who_was_removed_just_before_quitting(desk, monkeypatch):
    desk.sit_down(game=GAME)
    ada, _ = desk.join("Ada"), desk.join("Bo")
    desk.set_down(ada, -60, 0)
    desk.shell.router.open(MenuRoute.PHONES)
    desk.frame()
    desk.click("Remove")
    staying = [guest.name for guest in desk.shell.party.guests]
    desk.shell.router.quit()
    desk.close()

    next_day = PartyDesk(monkeypatch)
    next_day.click("Continue, with phones")
    brought_back = [guest.name for guest in next_day.shell.party.guests]
    next_day.close()
    assert (brought_back, len(staying)) == (staying, 1)


def test_the_screen_says_what_to_check_if_no_phone_gets_through(desk):
    desk.click("New game")
    desk.click("Let phones in")
    assert "firewall" not in desk.words
    desk.frame(30)
    assert "firewall" in desk.words


def test_the_page_has_its_words_in_the_phones_language_whatever_the_windows(desk):
    assert desk.connect(languages=["de-DE", "fr-BE"]).news["words"]["join"] == "Rejoindre"
    desk.wait()
    assert "New game" in desk.words


def test_between_a_cups_games_the_phones_say_who_is_next(desk):
    cup = {"entrants": ["Cy", "Ada", "Bo"]}
    desk.sit_down(game=GAME | {"hands": [[2], [4]]}, event={"cup": cup}, moves=[place(0, 0)])
    bo, cy = desk.join("Bo"), desk.join("Cy")
    desk.until(lambda: bo.state.get("next") and cy.state.get("next"))
    assert (cy.state["next"], cy.state["isNext"], bo.state["isNext"]) == (["Cy", "Ada"], True, False)
