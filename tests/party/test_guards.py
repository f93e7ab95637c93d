"""Whatever is refused changes nothing, and the game goes on."""

import json
import socket
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from scripted_phones import line_to
from tables import stone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kluster3d.model.errors import BadInputError
from kluster3d.party.addresses import Address

GAME = {"players": ["Ada", "Bo"], "hands": [[2, 3], [4, 5]], "grip": "real"}


@pytest.fixture
def table(desk):
    """Afterwards nothing must have happened, and Ada must still be able to play."""
    game = desk.sit_down(game=GAME)
    ada, bo = desk.join("Ada"), desk.join("Bo")
    yield ada, bo
    desk.wait(2)
    assert (game.turns, game.turn.has_acted, ada.is_closed) == ([], False, False)
    assert [guest.name for guest in desk.shell.party.guests] == ["Ada", "Bo"]
    desk.set_down(ada, 0, 0)
    assert [(event.kind, event.player) for event in game.turns[0].events] == [("placed", 0)]


def status_of(url, path):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path)
    status = connection.getresponse().status
    connection.close()
    return status


def listening():
    return [
        one.laddr.ip for one in psutil.Process().net_connections("tcp") if one.status == psutil.CONN_LISTEN
    ]


def test_a_socket_is_open_only_while_the_host_lets_phones_in(desk):
    desk.click("New game")
    assert listening() == []
    desk.click("Let phones in")
    assert (listening(), "Open to phones: 0" in desk.words) == (["127.0.0.1"], True)
    desk.click("Phones")
    desk.click("Shut phones out")
    assert (listening(), "Open to phones" in desk.words) == ([], False)


def test_without_the_secret_there_is_no_page_and_no_line(desk, table):
    url = desk.shell.party.url
    path = urlsplit(url).path
    wrong = "/" + path[1:-1][::-1] + "/"
    others = [
        "/",
        wrong,
        f"{wrong}main.js",
        "/%C3%A6/",
        f"{path}server.py",
        f"{path}..%2Fserver.py",
        f"{path}..",
    ]
    assert [status_of(url, one) for one in (path, *others)] == [200] + [404] * len(others)
    with pytest.raises(InvalidStatus, match="404"), line_to(url.replace(path, wrong)):
        pass


@pytest.mark.parametrize("origin", ["http://localhost:1", "null"])
def test_another_page_cannot_connect_even_with_the_secret(desk, table, origin):
    with pytest.raises(InvalidStatus, match="403"), line_to(desk.shell.party.url, origin):
        pass


def test_only_the_movers_phone_works_the_hand_and_only_in_this_turn(desk, table):
    ada, bo = table
    stranger = desk.connect()
    turn = ada.state["turn"]
    for phone, said_turn in ((bo, turn), (stranger, turn), (ada, turn + 1)):
        phone.say(do="pinch", at_mm=(140, 0), turn=said_turn)
        phone.say(do="lower", at_mm=(0, 0), turn=said_turn)
    for name in ("ada", "bot:master"):
        stranger.say(do="join", name=name)
    bo.say(do="join", name="Somebody else")
    ada.act("choose", stone=4)
    desk.until(lambda: stranger.listen().get("refusal") == "taken")
    assert desk.screen.table.placement.stone in (2, 3)


MALFORMED = [
    "",
    "{",
    "[]",
    b"\x80\x04N.",
    '{"do": "lower", "turn": 1, "at_mm": [NaN, 0]}',
    '{"do": "lower", "turn": 1, "at_mm": [1e99, 0]}',
    '{"do": "lower", "turn": 1, "at_mm": [0, 0], "seat": 0}',
    '{"do": "rule", "ruling": "void"}',
    '{"do": "join", "name": "a\\u0000b"}',
    '{"do": "join", "name": "\\ud800"}',
    "[" * 400,
    json.dumps({"do": "ping"}) + " " * 600,
    "x" * 300_000,
]


def test_a_malformed_or_oversized_message_closes_only_its_own_line(desk, table):
    _, bo = table
    for text in MALFORMED:
        phone = desk.connect(desk.url_of(bo))
        with suppress(ConnectionClosed):
            phone.socket.send(text)
        desk.until(lambda phone=phone: phone.listen() and phone.is_closed)


def test_a_flood_closes_only_its_own_line(desk, table):
    _, bo = table
    turn = bo.state["turn"]
    for _ in range(5000):
        bo.say(do="aim", at_mm=(0, 0), turn=turn)
    desk.until(lambda: bo.listen() and bo.is_closed)


def test_a_hundred_cut_connections_leave_room_for_the_next(desk, table):
    _, bo = table
    address = desk.shell.party.address
    for number in range(100):
        if number % 2:
            with line_to(desk.url_of(bo)) as line:
                line.send('{"do": "hello"}')
                line.socket.shutdown(socket.SHUT_RDWR)
        else:
            with socket.create_connection((address.host, address.port)) as raw:
                raw.sendall(b"GET /half-a-requ")
        desk.frame()
    again = desk.connect(desk.url_of(bo))
    assert again.state["seat"] == 1


def test_a_removed_phone_is_told_and_neither_its_key_nor_the_old_code_works(desk):
    desk.sit_down(game=GAME)
    ada, bo = desk.join("Ada"), desk.join("Bo")
    waiting = desk.connect()
    old_urls = desk.shell.party.url, desk.url_of(bo)
    desk.click("Menu")
    desk.click("Phones")
    desk.click("Remove", 1)
    desk.until(lambda: bo.listen() and waiting.listen() and bo.is_closed and waiting.is_closed)
    assert (bo.news["farewell"], waiting.news["farewell"]) == ("removed", "expired")
    assert [status_of(url, urlsplit(url).path) for url in (*old_urls, desk.url_of(ada))] == [404, 404, 200]
    assert desk.connect(key=bo.news["key"]).state["screen"] == "join"


def test_a_thirteenth_phone_is_refused(desk):
    for number in range(12):
        desk.join(f"Guest {number}")
    late = desk.connect()
    late.say(do="join", name="Late")
    desk.until(lambda: late.listen().get("refusal") == "full")


def test_all_that_a_phone_is_sent_is_outlines_places_and_names(desk):
    """A new key fails this test, so that somebody must ask whether it gives a pole away."""
    desk.sit_down(game=GAME, stones=[stone(60, 0, pole="south"), stone(-60, 0, stance="edge")])
    ada = desk.join("Ada")
    desk.lower(ada, 0, 70)
    state = ada.state
    stones = [*ada.news["table"]["stones"], state["held"], state["hand"]["ghost"]]
    assert {tuple(one) for one in stones} == {("at", "outline", "stands")}
    assert {tuple(one) for one in state["hand"]["stones"]} == {("id", "outline")}
    assert {len(point) for one in stones for point in one["outline"]} == {2}
    said = " ".join(text for text in ada.texts if not text.startswith('{"words"'))
    assert [word for word in ("north", "south", "pole", "seed", "orientation") if word in said] == []


@pytest.mark.parametrize("text", ["0.0.0.0", "example", "127.0.0.1:99999", "127.0.0.1:x", ""])
def test_an_address_that_phones_could_not_call_is_refused(text):
    with pytest.raises(BadInputError, match="no address to listen at"):
        Address.parsed(text)
