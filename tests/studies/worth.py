"""Prints what each of the master's tools, or each rule of thumb, is worth in wins.

A level plays a deal against itself. Then each seat in turn plays it again with one thing taken away. That
game is the same up to the first turn that needed the thing, and so is played only from there. Of equal
players each wins half, so what a thing is worth is how far short of a half its lack leaves a seat.
"""

import argparse
from collections import Counter
from functools import partial

import numpy as np
from scipy.stats import t

from kluster3d.bots import club, master
from kluster3d.bots.playing import as_made_by
from kluster3d.bots.thumb import RULES
from kluster3d.tactics.ideas import TOOLS
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position
from tests.studies.forecasts import forecast, print_forecasts
from tests.studies.games import STUDIED_SEAT, add_study_options, new_duel, plan_by, results_of, turns_of

THINGS = {"master": TOOLS, "thumb": RULES}
TILTS = {"standing", "leaning"}
BY_FAR = 0.1  # of the chance of winning
FEWEST_DOWN = 5  # On an emptier table, no move is much better than another.


class Master:
    """Plays as the master does, and notes which tools each turn used, and what a tilt gained."""

    def __init__(self, weighs_tilts):
        self.weighs_tilts = weighs_tilts
        self.tools_by_turn = {}
        self.tilts = []

    def plan(self, _, record):
        position = Position.of(record)
        advice = master.best_turn(position)
        self.tools_by_turn[len(record.turns)] = advice.tools if advice else set()
        if self.weighs_tilts and advice and advice.tool in TILTS and len(position.lying) >= FEWEST_DOWN:
            self.tilts.append(tilt_entry(position, advice))
        return as_made_by("master", position, advice.moves if advice else club.least_bad(position))


def tilt_entry(position, advice):
    """Give what a tilt gained over the best flat turn, by the chance of winning, and on what table."""
    flat = master.best_turn(position, TOOLS - TILTS)
    outlook = Outlook.of(position)
    without = flat.evaluation if flat else outlook.weighed(1.0, 0.0)
    places = (outlook.places, advice.evaluation.places_left, without.places_left)
    return {
        "tool": advice.tool,
        "gain": round(advice.evaluation.win_chance - without.win_chance, 3),
        "is_only_way": bool(without.fault_chance > advice.evaluation.fault_chance),
        "down": len(position.lying),
        "places": [round(count, 1) for count in places],
    }


def summary(turns):
    winners = turns[-1][-1].end.tally.winners
    return {"has_won": STUDIED_SEAT in winners, "forecasts": [forecast(before) for before, *_ in turns]}


def game_and_forks(options, deal, things, noted):
    """Give a deal's turns between equals, and the record before each seat first needed each thing."""
    level = options.level

    def needs(thing, before, plan):
        if level == "master":
            return thing in noted.tools_by_turn[len(before.turns)]
        return plan_by(f"{level}-{thing}", before) != plan

    start = new_duel(["First", "Second"], options.seed, 2 * deal)
    turns = []
    forks = {}
    for turn in turns_of(start, [level] * 2, options.turns, noted.plan if level == "master" else plan_by):
        turns.append(turn)
        before, plan, *_ = turn
        seat = before.end.tally.to_play
        for thing in things:
            if (thing, seat) not in forks and needs(thing, before, plan):
                forks[thing, seat] = before
        if len(forks) == 2 * len(things) and not (options.forecasts or options.tilts):
            break  # No score depends on how this game ends.
    return turns, forks


def play_deal(options, deal):
    """Give, for each thing, what each seat scored without it, and whether it ever missed it."""
    level = options.level
    things = options.things or sorted(THINGS[level])
    noted = Master(weighs_tilts=options.tilts)
    between_equals, forks = game_and_forks(options, deal, things, noted)
    games = [summary(between_equals)] if options.forecasts else []
    scores = {}
    for thing in things:
        for seat in (0, 1):
            fork = forks.get((thing, seat))
            names = [f"{level}-{thing}" if other == seat else level for other in (0, 1)]
            turns = list(turns_of(fork, names, options.turns)) if fork else between_equals
            games += [summary(turns)] if options.forecasts and fork else []
            winners = turns[-1][-1].end.tally.winners
            scores.setdefault(thing, []).append(
                (float(seat in winners) if winners else 0.5, fork is not None)
            )
    result = {"scores": scores, "games": games}
    if options.tilts:
        result["tilts"] = Counter(tilt["tool"] for tilt in noted.tilts)
        result["best_tilts"] = [tilt for tilt in noted.tilts if tilt["gain"] >= BY_FAR]
    return result


def worth_of(scores):
    """Give the points of wins that a thing is worth, and half the width of their interval at 95 %."""
    by_deal = 100 * (0.5 - np.mean(scores, axis=1))
    spread = by_deal.std(ddof=1) / np.sqrt(len(by_deal))
    return by_deal.mean(), t.ppf(0.975, len(by_deal) - 1) * spread


def print_tilts(deals):
    """Say how often a tilt was the best move by far, and in which positions."""
    for tool in sorted(TILTS):
        played = sum(deal["tilts"].get(tool, 0) for deal in deals)
        by_far = [tilt for deal in deals for tilt in deal["best_tilts"] if tilt["tool"] == tool]
        only_ways = sum(tilt["is_only_way"] for tilt in by_far)
        print(f"{tool}: played {played} times in {len(deals)} games, and {len(by_far)} times the best by far")
        print(f"  Of those, {only_ways} were safer than any flat stone.")
        for tilt in by_far:
            before, after, after_flat = tilt["places"]
            print(
                f"  {tilt['gain']:+.0%} with {tilt['down']} down and {before:.1f} places: "
                f"it left {after:.1f}, and a flat stone {after_flat:.1f}"
            )


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.worth", description=__doc__)
    parser.add_argument("level", choices=THINGS)
    parser.add_argument("things", nargs="*", help="by default, every tool or rule")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--forecasts", action="store_true", help="also check the chance of winning")
    parser.add_argument("--tilts", action="store_true", help="also find where the master's tilts gain most")
    add_study_options(parser)
    options = parser.parse_args(arguments)
    deals = results_of(partial(play_deal, options), options.deals, options)
    for thing in deals[0]["scores"]:
        # A journal's later deals may leave out a thing whose interval was narrow enough by then.
        played = [deal["scores"][thing] for deal in deals if thing in deal["scores"]]
        scores, is_used = np.transpose(played, (2, 0, 1))
        points, either_way = worth_of(scores)
        print(
            f"{thing}: worth {points:+.1f} ± {either_way:.1f} points in {scores.size} games, "
            f"and used in {is_used.mean():.0%} of them"
        )
    if options.tilts:
        print_tilts([deal for deal in deals if "tilts" in deal])
    if options.forecasts:
        print_forecasts([game for deal in deals for game in deal["games"]])


if __name__ == "__main__":
    main()
