"""Writes a set's stones as meshes."""

from pathlib import Path

from kluster3d.files.disk import holds, make_folder, write_atomically
from kluster3d.files.meshes.writing import MeshFormat, mesh_file
from kluster3d.files.outputs import Outputs
from kluster3d.files.seals import is_sealed, sealed
from kluster3d.formats.scene import GAME_STONES
from kluster3d.model.errors import BadInputError
from kluster3d.stones.generators import GENERATORS, generated_stone

_STRANGER = "was not made by this command, or has been changed since; move it, or give -o another folder"


def write_stones(folder: Path, seed: int, generator: int, mesh_format: MeshFormat) -> None:
    """Write all the stones, or none if one of them would replace a file of the user's."""
    if generator not in GENERATORS:
        raise BadInputError(f"--generator: choose from {', '.join(map(str, GENERATORS))}, not {generator}")
    numbers = {folder / f"stone-{number:02}.{mesh_format}": number for number in range(GAME_STONES)}

    def mesh_for(path: Path) -> bytes:
        return mesh_file(generated_stone(seed, numbers[path], generator).shape, mesh_format, path.stem)

    def is_ours(path: Path) -> bool:
        return is_sealed(path) or holds(path, mesh_for(path))

    outputs = Outputs()
    for path in numbers:
        outputs.claim_unnamed(path, is_ours, _STRANGER)
    make_folder(folder)
    for path in numbers:
        write_atomically(path, sealed(mesh_for(path), path.suffix))
    print(f"Wrote {GAME_STONES} stones to {folder}")
