"""The file of a game in progress: a row of segments, to which each save adds one.

A segment is a mark, its content's length and CRC-32, and the content. A kill can tear only the last.
"""

import io
import struct
import zlib
from typing import BinaryIO

MARK = b"\x89KLUSTER"  # not valid UTF-8, so no text in a recording holds it
_HEADER = struct.Struct(f"<{len(MARK)}sQI")


def segment(content: bytes) -> bytes:
    return _HEADER.pack(MARK, len(content), zlib.crc32(content)) + content


class Segment(io.RawIOBase):
    """One's content, as a file of its own that is read only where it is asked for."""

    def __init__(self, file: BinaryIO, start: int, length: int, checksum: int) -> None:
        self._file = file
        self._start = start
        self._length = length
        self._checksum = checksum
        self._at = 0
        self.end = start + length

    def is_whole(self) -> bool:
        self.seek(0)
        return zlib.crc32(self.read()) == self._checksum

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = min(max(0, (0, self._at, self._length)[whence] + offset), self._length)
        return self._at

    def read(self, size: int = -1) -> bytes:
        left = self._length - self._at
        self._file.seek(self._start + self._at)
        data = self._file.read(left if size < 0 else min(size, left))
        self._at += len(data)
        return data


def whole_segments(file: BinaryIO, check_all: bool = True) -> list[Segment]:
    """A torn end is left out, and damage before it raises ValueError."""
    found = list[Segment]()
    size = file.seek(0, io.SEEK_END)
    while (start := file.seek(found[-1].end if found else 0) + _HEADER.size) < size:
        mark, length, checksum = _HEADER.unpack(file.read(_HEADER.size))
        if mark != MARK or not 0 < length <= size - start:  # a power cut can leave zeros
            break
        found.append(Segment(file, start, length, checksum))
    if found and not found[-1].is_whole():
        found.pop()
    file.seek(found[-1].end + 1 if found else 0)
    # The first is written atomically, so it is never torn.
    if not found or MARK in file.read() or (check_all and not all(map(Segment.is_whole, found))):
        raise ValueError("one of its saves fails its checksum")
    return found
