"""A try at a drill beside its target, in words and on the table."""

from kluster3d.app.gui import theme
from kluster3d.formats.drill import Goal
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.table import Layout
from kluster3d.phrases.flaws import flaw_words
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.findings import TEMPTING_GAP_MM, Attempt, DangerGrids, Outcome
from kluster3d.tactics.words import cause_words
from kluster3d.text import decimal, tr
from kluster3d.view.marks import Mark, Sign

_AROUND_STONE = 17 * MM
_BOLD = 1.5 * MM


def attempt_words(attempt: Attempt, goal: Goal, opponent: str | None) -> str:
    if attempt.outcome == "answered":
        return tr("{name} found a safe place, in the red ring.", name=opponent)
    if attempt.outcome == "stone":
        return tr("That was clean, but another of your stones was asked for.")
    if attempt.outcome == "turns":
        return tr("That took too many turns.")
    if attempt.outcome == "fault":
        sentences = (
            flaw_words()[attempt.flaw].seen if attempt.flaw else tr("That was a fault."),
            cause_words(attempt.cause) if attempt.cause else _overhang_words(attempt.overhang),
            _ground_words(attempt.ground) if attempt.ground else "",
        )
        return " ".join(filter(None, sentences))
    if attempt.outcome != "solved":
        return _measured_words(attempt.outcome, round(attempt.measured[attempt.outcome]), goal, False)
    figures = [(part, figure) for part, figure in attempt.measured.items() if part != "stone"]
    parts = [_measured_words(part, round(figure), goal, True) for part, figure in figures[-1:]]
    if attempt.has_snared:
        parts.append(tr("{name} answered with a fault.", name=opponent))
    margin = tr("With an unsteady hand, it works {chance} % of the time.", chance=round(100 * attempt.margin))
    return " ".join((tr("Solved!"), *parts, margin))


def goal_marks(goal: Goal, layout: Layout) -> list[Mark]:
    marks = []
    if goal.zone:
        marks.append(
            Mark(Sign.DASHED, vec2(goal.zone.at_mm, MM), goal.zone.radius_mm * MM, theme.INK, line=_BOLD)
        )
    for stone in (goal.flatten, goal.zone.stone if goal.zone else None):
        if stone is None or not (pose := layout.stones.get(stone)):
            continue
        marks.append(Mark(Sign.RING, vec2(pose.position), _AROUND_STONE, theme.ORANGE, line=_BOLD))
    return marks


def attempt_marks(attempt: Attempt, record: GameRecord) -> list[Mark]:
    spots = attempt.cause.spots.values() if attempt.cause else ()
    marks = [Mark(Sign.RING, at, _AROUND_STONE, theme.CAUTION) for at in spots]
    if attempt.outcome == "answered" and (answer := record.turns[-1].placed) is not None:
        at = vec2(record.end.layout.stones[answer].position)
        marks.append(Mark(Sign.RING, at, _AROUND_STONE, theme.ALARM, line=_BOLD))
    if attempt.gap:
        tint = theme.SAFE if attempt.outcome == "solved" else theme.ALARM
        marks.append(Mark(Sign.CROSS, attempt.gap, 9 * MM, tint, line=1.2 * MM))
        marks.append(Mark(Sign.DASHED, attempt.gap, attempt.measured["trap"] * MM, tint, line=0.5 * MM))
    return marks


def _overhang_words(overhang: float) -> str:
    if not overhang:
        return ""
    return tr("A stone reached {distance} mm past the cord’s outer edge.", distance=decimal(overhang / MM))


def _ground_words(ground: DangerGrids) -> str:
    if ground.movement_margin.min() < 0:
        return tr("Green was safe for your stone, turned as it was.")
    return tr("No spot was wholly safe for your stone, turned as it was.")


def _measured_words(part: Outcome, figure: int, goal: Goal, is_met: bool) -> str:
    if part == "tilt" and goal.tilt_deg:
        least, most = map(round, goal.tilt_deg)
        return tr(
            "It came to rest at {tilt}°, and the target is {least}° to {most}°.",
            tilt=figure,
            least=least,
            most=most,
        )
    if part == "zone" and goal.zone:
        words = {"distance": figure, "most": round(goal.zone.radius_mm)}
        if goal.zone.stone is not None:
            return tr(
                "The ringed stone lies {distance} mm from its goal, and the limit is {most} mm.",
                **words,
            )
        return tr("It lies {distance} mm from the ring’s middle, and the limit is {most} mm.", **words)
    if part == "flatten":
        return (
            tr("The ringed stone lies flat.")
            if is_met
            else tr("The ringed stone still stands, at {tilt}°.", tilt=figure)
        )
    if part == "room":
        if goal.room_under_cm2:
            words = {"area": figure, "target": round(goal.room_under_cm2)}
            return tr("It leaves {area} cm², shown green, and the target is under {target} cm².", **words)
        words = {"area": figure, "target": round(goal.room_over_cm2 or 0)}
        return tr("It leaves {area} cm², shown green, and the target is over {target} cm².", **words)
    if is_met:
        return tr(
            "The cross is {distance} mm from any stone, and a stone laid there can snap.", distance=figure
        )
    if figure < TEMPTING_GAP_MM:
        words = {"distance": figure, "least": TEMPTING_GAP_MM}
        return tr(
            "The widest gap is only {distance} mm from a stone. It takes {least} mm to look safe.", **words
        )
    return tr(
        "The widest gap, at the cross, is safe with either face up. Stand your stone nearer to it, side on."
    )
