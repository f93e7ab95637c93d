"""What the studies of one player against another share: the deals, the turns, and a journal of results."""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from kluster3d.bots import master, thumb
from kluster3d.bots.hands import HANDS
from kluster3d.bots.playing import as_made_by, plan_of, with_plan
from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene
from kluster3d.rules.difficulty import new_game_values
from kluster3d.tactics.by_eye import as_it_came, widest_gap
from kluster3d.tactics.ideas import TOOLS
from kluster3d.tactics.position import Position

STUDIED_SEAT = 0
UNSEEN_SEED = 4000  # Nothing was tuned or learnt on the deals from here on.


def new_duel(names, first_seed, number):
    """Give the record of a new classic game. Each deal is played twice, so that each seat starts it once."""
    values = new_game_values(names, first_seed + number // 2, "classic", None)
    values["game"]["first"] = number % 2
    return new_record(Scene.model_validate(values))


def plan_by(name, record):
    """Give the turn of a level, of `plain`, of `thumb-RULE` or of `master-TOOL`, as its hand will make it."""
    level, _, without = name.partition("-")
    position = Position.of(record)
    if name == "plain":
        plan = [as_it_came(position, position.rng("plain"), widest_gap(position))]
        return HANDS["thumb"].shake(plan, position.rng("hand"))
    if not without:
        return plan_of(level, record)
    if level == "thumb":
        plan = thumb.plan(position, thumb.RULES - {without})
    else:
        plan = master.plan(position, TOOLS - {without})
    return as_made_by(level, position, plan)


def turns_of(record, names, most_turns, planner=plan_by):
    """Play on, and yield for each turn the record before it, the plan, its seconds, and the record after."""
    while not record.end.tally.over and len(record.turns) < most_turns:
        before = record
        began_s = process_time()
        plan = planner(names[before.end.tally.to_play], before)
        thinking_s = process_time() - began_s
        record = with_plan(before, plan)
        yield before, plan, thinking_s, record


def add_study_options(parser):
    parser.add_argument("--seed", type=int, default=UNSEEN_SEED, help="of the first deal")
    parser.add_argument("--turns", type=int, default=200, help="stop a game after so many, as not won")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--journal", type=Path, help="keep each result in this file, and go on from it")


def results_of(play, count, options):
    """Give `play(number)` for so many numbers. Each result is plain data, and goes into the journal."""
    journal = options.journal
    lines = journal.read_text().splitlines()[:count] if journal and journal.exists() else []
    with ProcessPoolExecutor(options.workers) as executor:
        for result in executor.map(play, range(len(lines), count)):
            lines.append(json.dumps(result))
            if journal:
                with journal.open("a") as file:
                    print(lines[-1], file=file)
    return [json.loads(line) for line in lines]
