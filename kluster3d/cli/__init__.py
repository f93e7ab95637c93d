"""Arguments in, messages out. Heavy imports wait for the command that needs them."""

import sys

from kluster3d.model.errors import BadInputError, KlusterError


def main() -> None:
    from kluster3d.cli.commands import program

    try:
        program(prog_name="kluster3d")
    except KlusterError as error:
        print(f"kluster3d: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInputError) else 1)
