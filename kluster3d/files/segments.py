"""The file of a game in progress is a row of segments, to which each save adds one.

A segment is a mark, its content's length and CRC-32, and the content. A kill can tear only the last.
"""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

MARK = b"\x89KLUSTER"  # not valid UTF-8, so no text in a recording holds it
_HEADER = struct.Struct(f"<{len(MARK)}sQI")


def segment(content: bytes) -> bytes:
    return _HEADER.pack(MARK, len(content), zlib.crc32(content)) + content


class Segment(io.RawIOBase):
    """This is one segment's content, as a file of its own that is read only where it is asked for."""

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
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._at, io.SEEK_END: self._length}
        self._at = min(max(0, origins[whence] + offset), self._length)
        return self._at

    def read(self, size: int = -1) -> bytes:
        left = self._length - self._at
        self._file.seek(self._start + self._at)
        data = self._file.read(left if size < 0 else min(size, left))
        self._at += len(data)
        return data


def whole_segments(file: BinaryIO, check_all: bool = True) -> list[Segment]:
    """Return a file's segments. A torn end is left out, and damage before it raises ValueError."""
    found = list(_stated_segments(file))
    if found and not found[-1].is_whole():
        found.pop()
    # The first is written atomically, so it is never torn.
    if not found or _has_mark_after(found[-1], file) or (check_all and not all(map(Segment.is_whole, found))):
        raise ValueError("one of its saves fails its checksum")
    return found


def _stated_segments(file: BinaryIO) -> Iterator[Segment]:
    """Yield the segments for as long as their headers make sense, without checking their content."""
    size = file.seek(0, io.SEEK_END)
    end = 0
    while end + _HEADER.size < size:
        file.seek(end)
        mark, length, checksum = _HEADER.unpack(file.read(_HEADER.size))
        start = end + _HEADER.size
        end = start + length
        if mark != MARK or length == 0 or end > size:  # a power cut can leave zeros
            return
        yield Segment(file, start, length, checksum)


def _has_mark_after(last: Segment, file: BinaryIO) -> bool:
    """Tell whether more than one segment follows the last whole one, which no kill can cause."""
    file.seek(last.end + 1)  # This skips the mark of a torn segment.
    return MARK in file.read()
