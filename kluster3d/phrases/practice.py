"""These are the names that players see for the parts of practice, and what each puzzle asks."""

import re

from kluster3d.formats.drill import Drill, Words
from kluster3d.formats.puzzle import Puzzle, Theme
from kluster3d.text import current_language, tr

_MOST_FINGERS = 9  # A greater figure counts millimetres.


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


def with_reach(drill: Drill, reach: float) -> Drill:
    """Return a drill whose words, in every language, give the distances for stones of that reach."""

    def figure(match: re.Match[str]) -> str:
        usual = int(match[0])
        if usual not in drill.reaches:
            return match[0]
        return str(round(usual * reach)) if usual > _MOST_FINGERS else in_halves(usual * reach)

    def changed(words: Words) -> dict[str, str]:
        return {key: re.sub(r"\d+", figure, getattr(words, key)) for key in ("lesson", "hint")}

    translations = {
        language: words.with_values(**changed(words)) for language, words in drill.translations.items()
    }
    return drill.with_values(**changed(drill), translations=translations)


def in_halves(count: float) -> str:
    whole, half = divmod(round(2 * count), 2)
    return f"{whole}½" if half else str(whole)


def set_words(remanence_t: float | None) -> str:
    return tr("With the usual stones") if remanence_t is None else tr("With your set")
