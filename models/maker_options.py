"""The options that every maker of assets takes."""

import argparse
from pathlib import Path

_MODELS = Path(__file__).parent


def maker_parser(asset: str, description: str | None, folder: Path | None = None) -> argparse.ArgumentParser:
    """Give the parser for the maker of the folder `models/<asset>`, or of another folder."""
    folder = folder or _MODELS / asset
    parser = argparse.ArgumentParser(f"python -m models.{asset}.maker", description=description)
    destination = parser.add_mutually_exclusive_group()
    destination.add_argument(
        "--output",
        type=Path,
        default=folder,
        metavar="FOLDER",
        help=f"write into this folder; by default those in {folder.parent.name}/{folder.name} are replaced",
    )
    destination.add_argument(
        "--draft", type=Path, metavar="FOLDER", help="write a rough version into this folder, in seconds"
    )
    return parser


def output_folder(options: argparse.Namespace) -> Path:
    """Give the folder that the options name, and create it if it is missing."""
    folder: Path = options.draft or options.output
    folder.mkdir(parents=True, exist_ok=True)
    return folder
