"""The names inside a recording's zip, and how to read them without trusting it."""

import json
import zipfile
import zlib
from typing import Any, NoReturn

from kluster3d.files.disk import MEGABYTE
from kluster3d.files.scenes import LARGEST_SCENE_MB, scene_from_text
from kluster3d.files.toml_models import refuse_newer
from kluster3d.model.errors import BadInputError
from kluster3d.model.scene import Scene

RECORDING_FORMAT = 1
MANIFEST, SCENE = "manifest.json", "scene.toml"
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, TypeError, ArithmeticError, MemoryError),
)
_LARGEST_JSON_MB, _LARGEST_NUMBER = 100, 1e12


def stone_member(index: int) -> str:
    return f"stones/{index:03}.npz"


def turn_member(index: int, extension: str) -> str:
    return f"turns/{index + 1:04}.{extension}"


def read_member(archive: zipfile.ZipFile, name: str, most_megabytes: int) -> bytes:
    """zipfile cuts a member off at its stated size, but unpacks on unless told to read just that."""
    member = archive.getinfo(name)
    if member.file_size > most_megabytes * MEGABYTE:
        raise BadInputError(f"{name} unpacks to more than the limit of {most_megabytes} MB")
    refuse_odd_packing(member)
    with archive.open(member) as file:
        return file.read(member.file_size)


def refuse_odd_packing(member: zipfile.ZipInfo) -> None:
    """zipfile unpacks the other kinds with no bound on memory."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{member.filename} is packed in an unusual way")


def read_json(archive: zipfile.ZipFile, name: str) -> Any:
    """With no number that is absurd, or not a number at all."""

    def refuse(text: str) -> NoReturn:
        raise ValueError(f"{name} holds {text:.20}")

    return json.loads(
        read_member(archive, name, _LARGEST_JSON_MB),
        parse_float=lambda text: float(text) if abs(float(text)) < _LARGEST_NUMBER else refuse(text),
        parse_int=lambda text: int(text) if abs(float(text)) < _LARGEST_NUMBER else refuse(text),
        parse_constant=refuse,
    )


def read_manifest(archive: zipfile.ZipFile) -> Any:
    manifest = read_json(archive, MANIFEST)
    refuse_newer(manifest["format"], RECORDING_FORMAT)
    return manifest


def read_stored_scene(archive: zipfile.ZipFile) -> Scene:
    return scene_from_text(read_member(archive, SCENE, LARGEST_SCENE_MB).decode())
