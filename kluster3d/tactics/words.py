"""What the coach says, in the window and in `analyse`."""

from kluster3d.model.geometry import MM
from kluster3d.phrases.flaws import flaw_words
from kluster3d.tactics.findings import Cause, Counsel, Evaluation, Grade, Remark
from kluster3d.text import tr, trn


def grade_names() -> dict[Grade, str]:
    return {
        "best": tr("Best"),
        "good": tr("Good"),
        "inaccuracy": tr("Inaccuracy"),
        "mistake": tr("Mistake"),
        "blunder": tr("Blunder"),
        "forced": tr("Forced"),
        "none": tr("No move"),
    }


def why(remark: Remark) -> str:
    sentences = [flaw_words()[remark.flaw].seen if remark.flaw else _what_was_done(remark)]
    if remark.evaluation:
        # Praise comes before a remark on what else could have been done.
        sentences.insert(0 if remark.flaw == "kept-the-biggest" else 1, evaluation_words(remark.evaluation))
    if remark.fault == "out" and remark.flaw != "over-the-cord":
        sentences.append(tr("A stone ended outside the cord."))
    if remark.cause:
        sentences.append(cause_words(remark.cause))
    if remark.grade == "forced":
        sentences.append(tr("No safe placement was found, even after a pull on the cord."))
    return " ".join(filter(None, sentences))


def evaluation_words(evaluation: Evaluation) -> str:
    chance = round(100 * evaluation.fault_chance)
    risk = (
        tr("With an unsteady hand, it faults {chance} % of the time.", chance=chance)
        if chance
        else tr("It is safe, even with an unsteady hand.")
    )
    if chance >= 50 or not evaluation.reply_chance:
        return risk
    places = round(evaluation.places_left)
    if not places:
        return risk + " " + tr("It leaves no safe place, as the cord lies.")
    return risk + " " + trn("It leaves about {count} place.", "It leaves about {count} places.", places)


def cause_words(cause: Cause) -> str:
    first, mover = (
        tr("The played stone") if stone == cause.played else tr("Stone {number}", number=stone)
        for stone in (cause.first, cause.mover)
    )
    values = {"first": first, "mover": mover, "distance": round(cause.distance / MM)}
    words = (
        tr("{first} moved first. {mover} pulled it, from {distance} mm.", **values)
        if cause.pulled
        else tr("{first} moved first. {mover} pushed or tipped it, from {distance} mm.", **values)
    )
    if cause.set_off_from is None:
        return words
    distance = round(cause.set_off_from / MM)
    return (
        words
        + " "
        + tr("The played stone’s field, from {distance} mm, was the last straw.", distance=distance)
    )


def _what_was_done(remark: Remark) -> str:
    if not remark.evaluation:
        if remark.fault == "timeout":
            return tr("The turn timer ran out.")
        return tr("This turn does not count as a move.") if remark.placed else tr("No stone was set down.")
    if not remark.aimed:
        return tr("The drag of the cord made the fault.")
    return tr("The cord was dragged first.") if remark.dragged else ""


def restless_words() -> str:
    return tr(
        "No poles were found with which this table lies still."
        " Check the stones that are close together, or measure your set."
    )


def counsel_words(counsel: Counsel) -> str:
    advice = counsel.advice
    if not advice or not counsel.stone:
        return (
            tr("The red stones would move.") + " " + restless_words()
            if counsel.restless
            else tr("No safe move was found.")
        )
    sentences = [tr("First drag the cord along the green arrows.")] if advice.drags else []
    length = counsel.stone.length_mm
    if counsel.stone.is_standing:
        sentences.append(tr("Stand a stone of about {length:.0f} mm at the green one.", length=length))
    else:
        sentences.append(tr("Lay a stone of about {length:.0f} mm at the green one.", length=length))
    fault, win = (
        round(100 * chance) for chance in (advice.evaluation.fault_chance, advice.evaluation.win_chance)
    )
    sentences.append(
        tr("It faults {fault} % of the time, and gives a {win} % chance of winning.", fault=fault, win=win)
    )
    if counsel.arrangements > 1:
        sentences.append(
            tr(
                "That is the mean over {count} ways that the unknown poles could lie.",
                count=counsel.arrangements,
            )
        )
    return " ".join(sentences)
