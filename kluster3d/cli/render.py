"""The `render` command. Its parameters, and the sections of its help, are made from the table of flags."""

from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from kluster3d.cli.render_flags import GROUPS, PAPER_SIZE, SHOT, SIZE, STORY, Flag, paper_mm
from kluster3d.model.display import Story
from kluster3d.model.errors import BadInputError

_STORIES: dict[Story, str] = {
    "chain-reaction": "A clip of a chain of 12 or more stones, which it finds by itself; see --seed.",
    "highlights": "The same clip, of the biggest kluster in FILE.",
    "how-to-play": "The game in six steps: six pictures, or a film; see --lang.",
    "rule-sheet": "Those steps on one sheet, with the logo and the rule on stones outside the loop.",
}
_FLAGS = {flag.name[2:].replace("-", "_"): flag for flags in GROUPS.values() for flag in flags}

Out = Annotated[
    Path,
    typer.Option("-o", "--out", metavar="OUT", help=".png, .jpg, .webp, .pdf, .mp4, .webm, .gif or .glb."),
]
File = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="A scene, a recording or a shot file.", readable=False)
]


class RenderCommand(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                title = getattr(parameter, "rich_help_panel", None) or next(iter(GROUPS))
                sections.setdefault(title, []).append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)


def render(out: Path, file: Path | None, **values: Any) -> None:
    """With no window: a still, a PDF, a film or a .glb, by OUT's extension."""
    from kluster3d.cli.render_job import carry_out

    given = {_FLAGS[name]: value for name, value in values.items() if value is not None}
    shot_file = Path(given.pop(SHOT)) if given.get(SHOT, "").lower().endswith(".toml") else None
    if paper_mm(given.get(SIZE, "")):
        given[PAPER_SIZE] = given.pop(SIZE)
    carry_out(out, file, shot_file, {flag: _value_of(flag, value) for flag, value in given.items()})


def _value_of(flag: Flag, given: Any) -> Any:
    value: Any = flag.read(given) if flag.read else given
    if flag.limits and not flag.limits[0] <= value <= flag.limits[1]:
        raise BadInputError(f"{flag.name} takes {flag.limits[0]:g} to {flag.limits[1]:g}")
    return value


def _list_stories(story: str | None) -> str | None:
    if story and story.strip().lower() == "list":
        print("\n".join(f"{name:16}{words}" for name, words in _STORIES.items()))
        raise typer.Exit
    return story


def _parameter(name: str, flag: Flag, group: str) -> Parameter:
    option = typer.Option(
        *([flag.name] if flag.kind is bool else []),  # or it would get a --no- form
        metavar=flag.metavar,
        help=flag.help,
        rich_help_panel=group,
        case_sensitive=False,
        readable=False,
        callback=_list_stories if flag is STORY else None,
        is_eager=flag is STORY,
    )
    kind: Any = flag.kind
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])


def _signature() -> Signature:
    groups = {flag: title for title, flags in GROUPS.items() for flag in flags}
    return Signature(
        [
            Parameter("out", Parameter.KEYWORD_ONLY, annotation=Out),
            Parameter("file", Parameter.KEYWORD_ONLY, default=None, annotation=File),
            *(_parameter(name, flag, groups[flag]) for name, flag in _FLAGS.items()),
        ]
    )


# Typer reads a command's flags from its signature.
render.__signature__ = _signature()  # type: ignore[attr-defined]
render.__annotations__ = {name: given.annotation for name, given in _signature().parameters.items()}
