"""A seal is a checksum in a file's comment, which tells that this program made it and nobody changed it.

It lies inside the file, so it holds wherever the folder is moved, and the folder gains no list of ours.
"""

import hashlib
import io
import json
import re
import struct
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

_MARK = b"made by kluster3d "
_DIGITS = 16
# A PNG has its own checksum of the comment in the four bytes after it, so a seal never covers those.
_UNCOVERED = b"    "
_SEAL = re.compile(_MARK + rb"([0-9a-f]{%d}).{%d}" % (_DIGITS, len(_UNCOVERED)), re.DOTALL)
_LARGEST_BYTES = 1_000_000_000
_PNG_HEADER_BYTES = 33  # the signature and the IHDR chunk, which must come first
_STL_HEADER_BYTES = 80


def sealed(data: bytes, suffix: str, job: str = "") -> bytes:
    """Return a file's content with a seal in it. A seal that names a `job` holds only for that job."""
    with_comment = _COMMENTERS[suffix.lower()]
    draft = with_comment(data, _MARK + b"0" * _DIGITS)
    return with_comment(data, _MARK + _checksum(draft, job))


def is_sealed(path: Path, job: str = "") -> bool:
    """Tell whether a file has a seal, and is still as it was when it was sealed."""
    try:
        if path.stat().st_size > _LARGEST_BYTES:
            return False
        data = path.read_bytes()
    except OSError:
        return False
    seal = _SEAL.search(data)
    return seal is not None and seal[1] == _checksum(data, job)


def _checksum(data: bytes, job: str) -> bytes:
    digest = hashlib.sha256(job.encode())
    digest.update(_SEAL.sub(b"", data, count=1))
    return digest.hexdigest()[:_DIGITS].encode()


def _in_png(data: bytes, comment: bytes) -> bytes:
    text = b"Comment\0" + comment
    chunk = struct.pack(">I", len(text)) + b"tEXt" + text + struct.pack(">I", zlib.crc32(b"tEXt" + text))
    return data[:_PNG_HEADER_BYTES] + chunk + data[_PNG_HEADER_BYTES:]


def _in_jpeg(data: bytes, comment: bytes) -> bytes:
    """Put the comment after the first segment, since that one must say that the file is JFIF."""
    (first_length,) = struct.unpack_from(">H", data, 4)
    first_end = 4 + first_length
    text = comment + _UNCOVERED
    return data[:first_end] + b"\xff\xfe" + struct.pack(">H", 2 + len(text)) + text + data[first_end:]


def _in_webp(data: bytes, comment: bytes) -> bytes:
    """Add a chunk at the end, where readers pass over those that they do not know."""
    text = comment + _UNCOVERED
    content = data[8:] + b"SEAL" + struct.pack("<I", len(text)) + text + b"\0" * (len(text) % 2)
    return b"RIFF" + struct.pack("<I", len(content)) + content


def _in_pdf(data: bytes, comment: bytes) -> bytes:
    return data + b"% " + comment + _UNCOVERED + b"\n"


def _in_text(data: bytes, comment: bytes) -> bytes:
    return data + b"\n# " + comment + _UNCOVERED + b"\n"


def _in_stl(data: bytes, comment: bytes) -> bytes:
    return comment.ljust(_STL_HEADER_BYTES) + data[_STL_HEADER_BYTES:]


def _in_glb(data: bytes, comment: bytes) -> bytes:
    """Put the comment in the JSON tree, which follows 12 bytes of header and 8 of its own chunk's."""
    (tree_length,) = struct.unpack_from("<I", data, 12)
    tree_end = 20 + tree_length
    tree = json.loads(data[20:tree_end])
    tree["asset"]["extras"] = {"comment": (comment + _UNCOVERED).decode()}
    text = json.dumps(tree, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I", len(text)) + b"JSON" + text + data[tree_end:]
    return data[:8] + struct.pack("<I", 12 + len(chunks)) + chunks


def _in_zip(data: bytes, comment: bytes) -> bytes:
    buffer = io.BytesIO(data)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.comment = comment + _UNCOVERED
    return buffer.getvalue()


_COMMENTERS: dict[str, Callable[[bytes, bytes], bytes]] = {
    ".png": _in_png,
    ".jpg": _in_jpeg,
    ".jpeg": _in_jpeg,
    ".webp": _in_webp,
    ".pdf": _in_pdf,
    ".obj": _in_text,
    ".toml": _in_text,
    ".stl": _in_stl,
    ".glb": _in_glb,
    ".kluster": _in_zip,
}
