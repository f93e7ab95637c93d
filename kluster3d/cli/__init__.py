"""Arguments in, messages out. Heavy imports wait for the command that needs them."""

import os
import sys

from kluster3d.model.errors import BadInputError, KlusterError


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its idle threads spin
    from kluster3d.cli.commands import program

    try:
        program(prog_name="kluster3d")
    except KlusterError as error:
        print(f"kluster3d: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInputError) else 1)
