"""This module declares the commands and their flags. A command's docstring is its help."""

import json
from pathlib import Path
from tempfile import gettempdir
from typing import Annotated, Literal

import typer

from kluster3d.api.time_limit import MOVE_SECONDS, checked_limit
from kluster3d.cli.flags import parsed_size
from kluster3d.cli.render import RenderCommand, render
from kluster3d.model.display import Display, Language, Quality
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM
from kluster3d.model.levels import LEVELS, USUAL_DIFFICULTY, Difficulty
from kluster3d.model.paper import Paper
from kluster3d.runtime.version import VERSION

program = typer.Typer(
    help="Kluster, the magnet dexterity game, simulated in 3D. With no command, opens the menu.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

LONGEST_RUN_S = 36_000
_LEAST_WINDOW_SIDE = 200  # pixels
_DIFFICULTY_HELP = "Sets the stones, the grip and the cord's length. Other flags override it."
_FILE_HELP = "A scene (.toml) or a recording (.kluster)."

File = Annotated[Path, typer.Argument(metavar="FILE", help=_FILE_HELP, readable=False)]
SizeOption = Annotated[str | None, typer.Option(metavar="WxH", help="The window's size, such as 1280x720.")]
QualityFlag = Annotated[
    Quality | None, typer.Option(case_sensitive=False, help="Default: from the settings.")
]
Lang = Annotated[Language | None, typer.Option(case_sensitive=False, help="Default: from the settings.")]
RecordFlag = Annotated[Path | None, typer.Option(metavar="OUT.kluster", help="Record to this file.")]
MoveSeconds = Annotated[
    float, typer.Option(metavar="S", help="The most that a py: player may take for a move; 0 is no limit.")
]
CordLength = Annotated[float | None, typer.Option(metavar="MM", help="400 to 3000.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


@program.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    size: SizeOption = None,
    quality: QualityFlag = None,
    lang: Lang = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"kluster3d {VERSION}")
        raise typer.Exit
    context.obj = _display(Display(), size, quality, lang)
    if context.invoked_subcommand is None:
        from kluster3d.app.launch import launch

        launch(context.obj)


@program.command()
def play(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=_FILE_HELP, readable=False)] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="Red,Blue",
            help=f"One to four names; bot:LEVEL is a computer. The levels are {', '.join(LEVELS)}.",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fixes the stones, deal and faces.")] = None,
    cord: Annotated[
        Literal["circle", "oval", "wavy", "none"] | None, typer.Option(case_sensitive=False)
    ] = None,
    cord_length: CordLength = None,
    difficulty: Annotated[
        Difficulty | None,
        typer.Option(case_sensitive=False, help=f"{_DIFFICULTY_HELP} With no FILE, the default is classic."),
    ] = None,
    start: Annotated[
        Literal["empty", "crowded"] | None,
        typer.Option(case_sensitive=False, help="crowded begins on a table that is already tense."),
    ] = None,
    phones: Annotated[
        bool, typer.Option("--phones", help="Let phones take seats, and print their address.")
    ] = False,
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="For --phones: HOST or HOST:PORT. Default: that on the home network."
        ),
    ] = None,
    record: RecordFlag = None,
    move_seconds: MoveSeconds = MOVE_SECONDS,
    size: SizeOption = None,
    quality: QualityFlag = None,
    lang: Lang = None,
) -> None:
    """Go straight to the table. A FILE is played on from its end."""
    display = _display(context.obj, size, quality, lang)
    from kluster3d.cli.recording import check_record_path, file_to_go_on_in, make_way_for_recording

    check_record_path(record)
    from kluster3d.app import routes
    from kluster3d.app.launch import launch
    from kluster3d.cli.inputs import GameFlags, crowded_start, own_players, phones_address, record_to_play
    from kluster3d.files.disk import noting_reads

    phones_at = phones_address(phones, listen)
    own = own_players(players, checked_limit(move_seconds))
    with noting_reads() as inputs:
        game = record_to_play(file, GameFlags(difficulty, players, seed, cord, cord_length))
    source = crowded_start(game, file) if start == "crowded" else game
    resumed = file_to_go_on_in(file, record)
    if record and not resumed:
        make_way_for_recording(record, file, inputs)
    launch(display, routes.GameRoute(source, record or resumed), own, phones_at)


@program.command()
def practice(
    context: typer.Context,
    subject: Annotated[
        str | None, typer.Argument(metavar="[DRILL or FILE]", help="Default: the sandbox.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the drills.")] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Play every drill's solution, with no window.")
    ] = False,
    puzzle: Annotated[int | None, typer.Option(min=1, max=3, help="A puzzle of this difficulty.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Which puzzle.")] = 0,
    printed: Annotated[
        Path | None, typer.Option("--print", metavar="OUT.pdf", help="Write it at true size, with no window.")
    ] = None,
    sheet: Annotated[
        Paper | None, typer.Option(case_sensitive=False, help="For --print. Default: a4.")
    ] = None,
    as_json: Json = False,
    size: SizeOption = None,
    quality: QualityFlag = None,
    lang: Lang = None,
) -> None:
    """Open the sandbox, a drill or a puzzle."""
    display = _display(context.obj, size, quality, lang)
    from kluster3d.cli.practice import named_path, print_drills, print_true_size

    path = named_path(subject) if subject else None
    if printed or sheet:
        if not (printed and path) or listing or verify or puzzle or as_json:
            raise BadInputError("--print takes a DRILL or FILE, and no other flags than --sheet and --lang")
        print_true_size(path, printed, sheet or "a4", display.language or "en")
        return
    if listing or verify:
        print_drills(path, verify, as_json)
        return
    if as_json or (puzzle and subject):
        raise BadInputError("--json goes with --list or --verify, and --puzzle takes no DRILL or FILE")
    from kluster3d.app import routes
    from kluster3d.app.launch import launch
    from kluster3d.cli.inputs import practice_subject
    from kluster3d.files.puzzles import puzzle_of

    if puzzle:
        launch(display, routes.PuzzleRoute(puzzle_of(puzzle, seed).number))
        return
    opened = practice_subject(path)
    if isinstance(opened, Path):
        launch(display, routes.DrillRoute(opened))
    else:
        launch(display, routes.SandboxRoute(opened))


@program.command()
def replay(
    context: typer.Context,
    file: File,
    size: SizeOption = None,
    quality: QualityFlag = None,
    lang: Lang = None,
) -> None:
    """Watch a recording, or a scene's moves."""
    display = _display(context.obj, size, quality, lang)
    from kluster3d.app import routes
    from kluster3d.app.launch import launch
    from kluster3d.cli.inputs import played_record

    launch(display, routes.ReplayRoute(played_record(file)))


@program.command()
def simulate(
    file: File,
    until: Annotated[float | None, typer.Option(metavar="S", help="Stop at this simulated time.")] = None,
    as_json: Json = False,
    record: RecordFlag = None,
) -> None:
    """With no window: play a scene's moves, wait for rest and report. For a recording, report its end."""
    if until is not None and not 0 <= until <= LONGEST_RUN_S:
        raise BadInputError(f"--until takes 0 to {LONGEST_RUN_S} seconds, not {until:g}")
    from kluster3d.cli.recording import check_record_path, make_way_for_recording

    check_record_path(record)
    from kluster3d.cli.inputs import played_record
    from kluster3d.cli.summary import summary
    from kluster3d.files.disk import noting_reads
    from kluster3d.files.recordings import RecordingWriter
    from kluster3d.game.report import report

    with noting_reads() as inputs:
        played = played_record(file, until)
    if record:
        make_way_for_recording(record, file, inputs)
        RecordingWriter().save(played, record)
    result = report(played, until)
    print(json.dumps(result) if as_json else summary(result))


@program.command()
def analyse(file: File, as_json: Json = False) -> None:
    """With no window: the coach's grade for each turn of a game, and a better move where there was one."""
    from kluster3d.cli.analysis import print_analysis
    from kluster3d.cli.inputs import played_record

    print_analysis(played_record(file), as_json)


program.command(cls=RenderCommand)(render)


@program.command()
def campaign(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A campaign file (.toml).", readable=False)],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="FOLDER", help="For the pictures.")],
    samples: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=4096, help="Passes. Default: 40.")
    ] = None,
) -> None:
    """With no window: a brand's picture in every size and language that a campaign file lists."""
    from kluster3d.cli.campaign import make_campaign

    make_campaign(file, out, samples)


@program.command()
def selfplay(
    players: Annotated[
        str,
        typer.Option(
            metavar="bot:A,bot:B", help=f"bot:LEVEL or py:MODULE:CLASS. The levels are {', '.join(LEVELS)}."
        ),
    ],
    games: Annotated[int, typer.Option(metavar="N")] = 20,
    seed: Annotated[int, typer.Option(metavar="N")] = 0,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=256, help="Games at once.")] = 1,
    difficulty: Annotated[Difficulty, typer.Option(case_sensitive=False, help=_DIFFICULTY_HELP)] = "gentle",
    cord_length: CordLength = None,
    record: Annotated[Path | None, typer.Option(metavar="DIR", help="Record each game here.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume an interrupted run.")] = False,
    move_seconds: MoveSeconds = MOVE_SECONDS,
    as_json: Json = False,
) -> None:
    """With no window: computer games, the starter rotating. One player means solo."""
    from kluster3d.cli.inputs import player_names
    from kluster3d.cli.selfplay import fail_if_novice_stepped_in, print_study, run_study

    with run_study(
        player_names(players), games, seed, cord_length, difficulty, jobs, record, fresh, move_seconds
    ) as study:
        print_study(study, as_json)
    fail_if_novice_stepped_in(study)


@program.command()
def stones(
    out: Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="The folder to write to.")],
    seed: Annotated[int, typer.Option(metavar="N", help="Which set.")] = 0,
    generator: Annotated[
        int,
        typer.Option(metavar="N", help="1 makes pebbles, 2 a mixed bag, and 3 tablets, as in new games."),
    ] = 1,
    mesh_format: Annotated[
        Literal["glb", "obj", "stl"], typer.Option("--format", case_sensitive=False)
    ] = "glb",
) -> None:
    """Write a set's 24 stones as meshes."""
    from kluster3d.cli.stones import write_stones

    write_stones(out, seed, generator, mesh_format)


@program.command()
def bench(
    as_json: Json = False,
    only: Annotated[
        Literal["physics", "picture", "tactics", "studio"] | None, typer.Option(help="Run one group of rows.")
    ] = None,
    beside: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Compare with a checkout of another release instead."),
    ] = None,
) -> None:
    """Measure speed, each row beside its baseline. Needs the extra 'bench'."""
    from kluster3d.cli.bench import print_rows
    from kluster3d.diagnostics.bench import measure

    try:
        gettempdir()  # several rows write there, and would fail only after minutes
    except FileNotFoundError:
        raise KlusterError("cannot write to any temporary folder; make room, or set TMPDIR") from None
    print_rows(measure(only, beside), as_json)


@program.command()
def records(as_json: Json = False) -> None:
    """Show what is stored: scores, ratings, streaks and stars."""
    from kluster3d.cli.records import print_records

    print_records(as_json)


@program.command()
def doctor(as_json: Json = False) -> None:
    """Check graphics, sound and the install, and give the cure for each fault."""
    from kluster3d.cli.doctor import print_findings

    print_findings(as_json)


@program.command()
def scan(
    photo: Annotated[Path, typer.Argument(metavar="PHOTO", help="A JPEG, PNG or WebP.", readable=False)],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="SCENE", help="The .toml file to write.")],
    sheet: Annotated[
        Paper | None, typer.Option(case_sensitive=False, help="The paper beside the loop. Default: a4.")
    ] = None,
    cord_length: Annotated[
        float | None, typer.Option(metavar="MM", help="In place of a sheet, for a view from straight above.")
    ] = None,
) -> None:
    """With no window: read a real table from a photograph."""
    from kluster3d.cli.scan import scan_photo

    if cord_length is not None and not SHORTEST_CORD_MM <= cord_length <= LONGEST_CORD_MM:
        raise BadInputError(f"--cord-length takes {SHORTEST_CORD_MM:g} to {LONGEST_CORD_MM:g} mm")
    scan_photo(photo, out, sheet, cord_length)


@program.command()
def calibrate(
    snap_mm: Annotated[
        float, typer.Argument(metavar="MM", help="Centre to centre, flat, opposite faces up.")
    ],
    save: Annotated[bool, typer.Option("--save", help="Use this strength in games and practice.")] = False,
    generator: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=3, help="Default: 1 as in a scene, or with --save, 3 as in games."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the strength of real stones from how far apart they snap."""
    from kluster3d.files.folders import settings_file
    from kluster3d.files.outputs import Outputs
    from kluster3d.files.settings import store_settings
    from kluster3d.game.calibration import remanence_for
    from kluster3d.rules.difficulty import PRESETS

    if save:
        Outputs().claim(settings_file())
    remanence_t = remanence_for(snap_mm, generator or (PRESETS[USUAL_DIFFICULTY].generator if save else 1))
    if save:
        store_settings(remanence_t=remanence_t, own_set=True, tipping_mm=None)
    if as_json:
        print(json.dumps({"remanence_t": remanence_t}))
    elif save:
        print(f"remanence_t = {remanence_t}\nNew games, drills and puzzles now use it.")
    else:
        print(f"remanence_t = {remanence_t}\nPut it under [set] in a scene, or add --save for new games.")


def _display(earlier: Display, size: str | None, quality: Quality | None, lang: Language | None) -> Display:
    """Add the flags that follow a command's name to those that came before it."""
    return Display(
        parsed_size(size, _LEAST_WINDOW_SIDE) or earlier.size,
        quality or earlier.quality,
        lang or earlier.language,
    )
