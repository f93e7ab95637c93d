"""Path-traces the rooms' panoramas, in about 7 minutes of processor time a room.

It needs the `photo` extra, and a version of LLVM with which Mitsuba works: Debian 12's 15 aborts, and 19
does not. DRJIT_LIBLLVM_PATH names the library to use.
"""

from models.maker_options import maker_parser, output_folder
from models.rooms.maker.catalogue import ROOMS
from models.rooms.maker.exposure import exposed, write_room
from models.rooms.maker.tracer import trace

_ROWS = 1024  # of the sharp panorama
_SAMPLES = 10  # of a pixel in one pass
_DRAFT_ROWS = 32
_DRAFT_SAMPLES = 1


def main(arguments: list[str] | None = None) -> None:
    parser = maker_parser("rooms", __doc__)
    parser.add_argument("--room", action="append", choices=ROOMS, help="make only this room; may be repeated")
    options = parser.parse_args(arguments)
    folder = output_folder(options)
    for name in options.room or ROOMS:
        recipe = ROOMS[name]
        if options.draft:
            light = trace(recipe.build(), _DRAFT_ROWS, _DRAFT_SAMPLES)
        else:
            light = trace(recipe.build(), _ROWS, _SAMPLES)
        write_room(folder, name, exposed(light, recipe.cast))
        print(name)


if __name__ == "__main__":
    main()
