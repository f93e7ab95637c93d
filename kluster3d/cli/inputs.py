"""A command's FILE and flags become a record here. The simulation is imported only if they need it."""

import sys
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from kluster3d.engine.intents import OwnPlayers
from kluster3d.engine.queries import LayTable
from kluster3d.files.disk import errors_in_file
from kluster3d.files.drills import is_drill, read_drill
from kluster3d.files.opening import is_recording, new_record
from kluster3d.files.recordings import read_recording
from kluster3d.files.scenes import read_scene
from kluster3d.files.settings import fresh_scene, load_settings, traced_set
from kluster3d.files.toml_problems import explain
from kluster3d.formats.scene import GameSection, Scene
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.model.furnishings import CordShape
from kluster3d.model.levels import (
    BOT_PREFIX,
    OWN_PREFIX,
    USUAL_DIFFICULTY,
    Difficulty,
    level_of,
    no_such_player,
)
from kluster3d.party.addresses import Address, home_addresses
from kluster3d.record.cord_outline import reshaped, resized
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.difficulty import PRESETS, difficulty_of


@dataclass(frozen=True)
class GameFlags:
    difficulty: Difficulty | None  # first, so that the others override it
    players: str | None
    seed: int | None
    cord: CordShape | None
    cord_length: float | None


def played_record(file: Path, until_s: float | None = None) -> GameRecord:
    """Return a recording with any unfinished turn played out, or a scene with its moves played."""
    if not is_recording(file):
        return _played(new_record(read_scene(file), file), file, until_s)
    record = read_recording(file)
    if not record.unfinished:
        return record
    from kluster3d.game.leaving import played_out

    return played_out(record)


def player_names(flag: str) -> list[str]:
    return [name.strip() for name in flag.split(",")]


def own_players(flag: str | None, limit_s: float | None) -> OwnPlayers:
    """Return the user's own classes that --players names, once each has been seated on trial."""
    names = frozenset(name for name in player_names(flag or "") if name.lower().startswith(OWN_PREFIX))
    if names:
        from kluster3d.api.player_process import PlayerProcess

        with closing(PlayerProcess(limit_s)) as process:
            for name in sorted(names):
                process.check(name)
    return OwnPlayers(names, limit_s)


def practice_subject(file: Path | None) -> Path | GameRecord:
    """Return a drill's file once it has been checked, or else a position for the sandbox."""
    if file is None:
        settings, _ = load_settings()
        return new_record(Scene(set=traced_set(settings)))
    if is_recording(file) or not is_drill(file):
        return played_record(file)
    new_record(read_drill(file).scene, file)
    return file


def record_to_play(file: Path | None, flags: GameFlags) -> GameRecord:
    """Return the game that `play` opens. Flags change a scene, but are refused if they alter a recording."""
    if file and is_recording(file):
        record = read_recording(file)
        _refuse_changes(record.setup.scene, flags, file)
        return record
    if file:
        scene = read_scene(file)
    else:
        settings, _ = load_settings()
        scene = fresh_scene(settings)
        usual_cord_mm = None if flags.difficulty else settings.own_cord_mm
        cord_mm = usual_cord_mm if flags.cord_length is None else flags.cord_length
        flags = replace(flags, difficulty=flags.difficulty or USUAL_DIFFICULTY, cord_length=cord_mm)
    for flag, value in vars(flags).items():
        if value is not None:
            scene = _overridden(scene, flag, flags)
    players = scene.game.players if scene.game else ()
    for name in players:
        if name.lower().startswith(BOT_PREFIX) and not level_of(name):
            raise no_such_player(name)
    record = new_record(scene, file)
    return _played(record, file) if scene.moves else record


def crowded_start(record: GameRecord, file: Path | None) -> LayTable:
    scene = record.setup.scene
    if (
        (file and is_recording(file))
        or not scene.game
        or scene.stones
        or scene.moves
        or not record.end.layout.cord
    ):
        raise BadInputError("--start crowded needs a new game with a cord, and with no stones on the table")
    return LayTable.after(record, scene.with_values(event=scene.part_of.with_values(crowded=True)))


def phones_address(has_phones: bool, listen: str | None) -> Address | None:
    if not has_phones:
        if listen:
            raise BadInputError("--listen goes with --phones")
        return None
    addresses = [Address.parsed(listen)] if listen else home_addresses()
    if not addresses:
        raise KlusterError(
            "this computer is on no home network; connect it to the phones' Wi-Fi, or give --listen"
        )
    return addresses[0]


def _played(start: GameRecord, file: Path | None, until_s: float | None = None) -> GameRecord:
    from kluster3d.game.moves import with_moves

    with errors_in_file(file):
        record, ignored = with_moves(start, start.setup.scene.moves, until_s)
    if ignored:
        print(f"kluster3d: warning: ignored {ignored} move(s) after the game's end", file=sys.stderr)
    return record


def _overridden(scene: Scene, flag: str, flags: GameFlags) -> Scene:
    with errors_in_file("--" + flag.replace("_", "-")):
        try:
            if flag == "difficulty":
                return _at_difficulty(scene, flags)
            if flag == "players":
                game = (scene.game or GameSection()).with_values(players=_names(flags), first=0)
                return scene.with_values(game=game)
            if flag == "seed":
                return scene.with_values(set=scene.set.with_values(seed=flags.seed))
            if flag == "cord":
                return scene.with_values(cord=reshaped(scene.cord, flags.cord))
            return scene.with_values(cord=resized(scene.cord, flags.cord_length or 0))
        except ValidationError as error:
            raise BadInputError(explain(error, Scene).removeprefix(f"{flag}: ")) from None


def _at_difficulty(scene: Scene, flags: GameFlags) -> Scene:
    assert flags.difficulty
    preset = PRESETS[flags.difficulty]
    game = scene.game
    if game is None and flags.players is not None:
        game = GameSection()
    players = game.players if game else ()
    if flags.players:
        players = _names(flags)
    return scene.with_values(
        set=scene.set.with_values(generator=preset.generator),
        cord=resized(scene.cord, preset.cord_length_mm(len(players))),
        game=game.with_values(grip=preset.grip, grips=None) if game else None,
    )


def _names(flags: GameFlags) -> tuple[str, ...]:
    return tuple(player_names(flags.players or ""))


def _refuse_changes(scene: Scene, flags: GameFlags, file: Path) -> None:
    drawn = scene.cord.points_mm is not None
    changes = {
        "--difficulty": flags.difficulty not in (None, difficulty_of(scene)),
        "--players": flags.players is not None and (not scene.game or _names(flags) != scene.game.players),
        "--seed": flags.seed not in (None, scene.set.seed),
        "--cord": flags.cord is not None and (drawn or flags.cord != scene.cord.shape),
        "--cord-length": flags.cord_length is not None
        and (drawn or flags.cord_length != scene.cord.length_mm),
    }
    if altering := [flag for flag, changed in changes.items() if changed]:
        raise BadInputError(f"{' and '.join(altering)} would alter the game recorded in {file}; leave it out")
