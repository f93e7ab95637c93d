"""These are the names that players see for the parts of practice, and what each puzzle asks."""

from kluster3d.formats.drill import Drill, Words
from kluster3d.formats.puzzle import Puzzle, Theme
from kluster3d.text import current_language, tr


def drill_words(drill: Drill) -> Words:
    """Return a drill's words in the current language, or as they were written if it has no translation."""
    return drill.translations.get(current_language(), drill)


def chapter_names() -> dict[int | None, str]:
    return {
        1: tr("Rules of thumb"),
        2: tr("Reading the field"),
        3: tr("Standing"),
        4: tr("Leaning"),
        5: tr("Room and traps"),
        6: tr("The cord"),
        None: tr("Your own drills"),
    }


def theme_words() -> dict[Theme, Words]:
    words: dict[Theme, tuple[str, str]] = {
        "last-gap": (tr("Last gap"), tr("Little room is left. Set a stone down without a fault.")),
        "stand-it": (tr("Stand it"), tr("Leave a stone standing, without a fault. Its turn matters.")),
        "trap": (
            tr("Set a trap"),
            tr("Play so that your opponent’s answer is a fault. They take a gap that looks wide."),
        ),
        "defuse": (
            tr("Defuse"),
            tr("Tip the ringed stone flat with your stone’s field, and then set yours down."),
        ),
        "make-room": (
            tr("Make room"),
            tr("No stone can lie safely in the loop as it is. The cord can make room."),
        ),
    }
    return {theme: Words(title=title, lesson=lesson) for theme, (title, lesson) in words.items()}


def puzzle_words(puzzle: Puzzle) -> Words:
    """Return a puzzle's theme and what it asks. A retired trap has no opponent, and asks for a gap."""
    words = theme_words()[puzzle.theme]
    if puzzle.goal.trap:
        return words.with_values(
            lesson=tr("Leave a widest gap that is 50 mm or more from every stone, and yet can snap.")
        )
    if puzzle.theme == "make-room" and len(puzzle.scene.game.players if puzzle.scene.game else ()) == 1:
        return words.with_values(lesson=tr("Little room is left. Set a stone down without a fault."))
    return words


def eye_questions() -> dict[str, tuple[str, str]]:
    """Return the name and the question of each kind of eye round."""
    return {
        "snap": (tr("Will it snap?"), tr("Your stone is to be laid flat in the ring. Will it snap?")),
        "gap": (tr("Safest gap"), tr("Your stone is to be laid flat. Which gap is safest?")),
        "pole": (tr("Which way?"), tr("At which letter does one of the standing stone’s poles point?")),
    }
