"""The page's words, in the phone's own language."""

from collections.abc import Sequence
from functools import cache

from kluster3d.model.display import Language
from kluster3d.party.calls import RIGHT_POINTS
from kluster3d.phrases.rulings import ruling_names
from kluster3d.text import LANGUAGE_NAMES, speaking, tr


def page_words(languages: Sequence[str]) -> dict[str, str]:
    """Return them in the first of a browser's languages that we have, or else in English."""
    ours = (language for wanted in languages for language in LANGUAGE_NAMES if wanted[:2].lower() == language)
    return _in(next(ours, "en"))


@cache
def _in(language: Language) -> dict[str, str]:
    """The page fills in the names."""
    name = "{name}"
    with speaking(language):
        return {
            "language": language,
            "yourName": tr("Your name"),
            "join": tr("Join"),
            "playAs": tr("Play as {name}", name=name),
            "orWatch": tr("To watch and call, give your name."),
            "taken": tr("That name is taken. If it is yours, ask the host to remove it under Phones."),
            "full": tr("No more phones can join."),
            "expired": tr("The code has changed. Scan it again."),
            "removed": tr("The host has removed this phone."),
            "elsewhere": tr("You are playing on another page."),
            "lost": tr("Connecting again… If this lasts, scan the code again."),
            "welcome": tr("You are in, {name}.", name=name),
            "lookUp": tr("The game begins on the big screen."),
            "paused": tr("Paused"),
            "replay": tr("Look at the big screen."),
            "yourTurn": tr("Your turn. Drag on the table to aim."),
            "theirTurn": tr("{name} is playing.", name=name),
            "outside": tr("Aim inside the loop first"),
            "lower": tr("Hold to lower"),
            "lowering": tr("Going down… Slide off to lift"),
            "touching": tr("It touches. Let go!"),
            "letGo": tr("Let go to set it down"),
            "feeling": tr("Hold to feel"),
            "pulledDown": tr("Pulled down: on the table, these two push apart."),
            "pushedUp": tr("Pushed up: on the table, these two attract."),
            "dragCord": tr("Drag the cord with your finger."),
            "flip": tr("Flip"),
            "stand": tr("Stand"),
            "feel": tr("Feel"),
            "cord": tr("Cord"),
            "snap": tr("Snap!"),
            "safe": tr("Safe"),
            "callRules": tr(
                "Call it: a snap scores {snap}, safe {safe}, and a miss costs 1.",
                snap=RIGHT_POINTS["snap"],
                safe=RIGHT_POINTS["safe"],
            ),
            "points": tr("Your calls"),
            "right": tr("Right!"),
            "wrong": tr("Wrong"),
            "steer": tr("Steer against the pull."),
            "winsCup": tr("{name} wins the cup!", name=name),
            "nextGame": tr("Next: {one} against {other}", one=name, other="{other}"),
            "youAreNext": tr("You are next!"),
            "kluster": tr("Kluster! {name} takes the stones.", name=name),
            "out": tr("Out! {name} takes the stone.", name=name),
            "timeout": tr("The turn timer ran out."),
            "dispute": tr("Dispute"),
            "vote": tr("How should the turn count? To overrule it, all must agree."),
            "voting": tr("The players are voting."),
            "wins": tr("{name} wins!", name=name),
            "win": tr("{names} win!", names=name),
            "nobodyWins": tr("Nobody wins"),
            "bestCaller": tr("Best caller: {name}", name=name),
            **{str(ruling): words for ruling, words in ruling_names().items()},
        }
