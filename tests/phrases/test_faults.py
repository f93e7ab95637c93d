from kluster3d.formats.scene import GameSection
from kluster3d.model.events import Event
from kluster3d.phrases.faults import fault_words


def test_a_fault_is_titled_by_what_came_first_and_names_who_takes_each_stone_once():
    faults = [Event(1, "kluster", 1, (3, 4)), Event(2, "out", 1, (4,)), Event(3, "out", 1, (7,))]
    title, lines = fault_words(faults, GameSection(players=("Ann", "bot:club")))
    assert (title, len(lines), lines[-1]) == ("Kluster!", 3, "Jasper takes 3 stones.")
