"""The command `simulate` words its report for people here, when it is not asked for JSON."""

from typing import Any


def summary(report: dict[str, Any]) -> str:
    players = report["players"]
    state = "at rest" if report["at_rest"] else "still moving"
    lines = [f"After {report['time_s']:.2f} s: {len(report['stones'])} on the table, {state}."]
    for event in report["events"]:
        who = "" if event["player"] is None else players[event["player"]]
        lines.append(f"{event['time_s']:8.2f} s  {event['kind']:8} {who} {_listed(event['stones'])}".rstrip())
    for name, hand, faults in zip(players or (), report["hands"] or (), report["faults"] or (), strict=True):
        held = f"{len(hand)} {_listed(hand)}".rstrip()
        lines.append(f"{name} holds {held}; faults: {faults}")
    if players and not report["over"]:
        lines.append(f"{players[report['to_play']]} is to play.")
    elif players and report["winners"]:
        lines += [f"{players[seat]} wins." for seat in report["winners"]]
    elif players:
        lines.append("Nobody wins.")
    return "\n".join(lines)


def _listed(stones: list[int]) -> str:
    return f"({', '.join(map(str, stones))})" if stones else ""
