"""Arguments in, messages out. Heavy imports wait for the command that needs them."""

import io
import os
import sys

from kluster3d.model.errors import BadInputError, KlusterError


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal cannot show is no reason to fail
        sys.stdout.reconfigure(errors="backslashreplace")
    from kluster3d.cli.commands import program

    try:
        program(prog_name="kluster3d")
    except KlusterError as error:
        print(f"kluster3d: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInputError) else 1)
