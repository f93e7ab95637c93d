"""Learns the odds behind the chance of winning from self-play, in about 20 minutes of processor time."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from models.maker_options import maker_parser, output_folder
from models.odds.maker.learning import DRAFT_LINEUPS, LINEUPS, learn


def main(arguments: Sequence[str] | None = None) -> None:
    parser = maker_parser("odds", __doc__)
    parser.add_argument("--workers", type=int, default=2, help="how many processes play")
    parser.add_argument(
        "--games", type=Path, metavar="FOLDER", help="keep the games here, and reuse any there"
    )
    options = parser.parse_args(arguments)
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(options.workers) as executor:
        odds = learn(DRAFT_LINEUPS if options.draft else LINEUPS, options.games or Path(scratch), executor)
    odds.save(output_folder(options))


if __name__ == "__main__":
    main()
