import pytest
from tables import place

from kluster3d import Game
from kluster3d.formats.scene import GameSection
from kluster3d.model.errors import BadInputError
from kluster3d.model.history import Tally
from kluster3d.rules.variants import ruleset_of

PLAYERS = ["A", "B", "C", "D"]
TEAMS = [[0, 2], [1, 3]]
SPOTS = [(0, 0), (90, 0), (-90, 0), (45, 85), (-45, 85), (45, -85), (-45, -85)]


def after(turns, hands):
    game = {"players": PLAYERS, "teams": TEAMS, "hands": hands}
    return Game.from_scene({"game": game, "moves": [place(*spot) for spot in SPOTS[:turns]]})


def test_a_player_who_is_out_is_skipped_until_their_partner_is_out_too():
    hands = [[0], [1, 2, 3], [4, 5], [6, 7]]
    going = after(4, hands).report()
    assert (going["over"], going["winners"], going["to_play"]) == (False, [], 1)
    ended = after(6, hands).report()
    assert (ended["over"], ended["winners"], ended["winner"]) == (True, [0, 2], 0)
    assert [event["player"] for event in ended["events"] if event["kind"] == "won"] == [0, 2]


def test_the_first_player_out_has_not_won_if_the_other_team_finishes():
    assert after(4, [[0], [1], [2, 3, 4], [5]]).report()["winners"] == [1, 3]


def test_partners_share_a_chance_that_follows_the_fullest_hand():
    a, b, c, d = after(1, [[0], [1], [2, 3, 4, 6], [5]]).win_chance()
    assert (a, b, a + b) == (c, d, pytest.approx(1, abs=0.01))
    assert b > 0.9


@pytest.mark.parametrize(("sizes", "winners"), [((0, 2, 5, 2), {1, 3}), ((1, 2, 3, 2), set())])
def test_a_stalemate_goes_to_the_team_with_fewest_stones(sizes, winners):
    tally = Tally(tuple(tuple(range(size)) for size in sizes), (0,) * 4, 1)
    assert ruleset_of(GameSection(players=PLAYERS, teams=TEAMS)).winners_of_stalemate(tally) == winners


@pytest.mark.parametrize(
    "teams", [[], [[0, 1, 2, 3]], [[0, 1], [1, 2, 3]], [[0, 1], [2]], [[0, 1, 2, 3], []]]
)
def test_teams_must_have_each_seat_once(teams):
    with pytest.raises(BadInputError, match="teams needs two or more lists"):
        Game.from_scene({"game": {"players": PLAYERS, "teams": teams}})
