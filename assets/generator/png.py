"""Writes 8-bit PNG files. Rows run from the top down."""

import struct
import zlib
from collections.abc import Sequence

from canvas import Colour

_TRUE_COLOUR = 2
_INDEXED = 3
_UP_FILTER = b"\2"


def encode(rows: Sequence[Sequence[Colour]]) -> bytes:
    return _file(len(rows[0]), _TRUE_COLOUR, [_pack(row) for row in rows])


def encode_indexed(rows: Sequence[bytes], palette: Sequence[Colour]) -> bytes:
    return _file(len(rows[0]), _INDEXED, rows, _chunk(b"PLTE", _pack(palette)))


def _pack(colours: Sequence[Colour]) -> bytes:
    return bytes(round(channel) for colour in colours for channel in colour)


def _file(width: int, colour_type: int, rows: Sequence[bytes], palette: bytes = b"") -> bytes:
    rows_above = [bytes(len(rows[0])), *rows[:-1]]
    filtered = b"".join(
        _UP_FILTER + bytes((a - b) % 256 for a, b in zip(row, above, strict=True))
        for row, above in zip(rows, rows_above, strict=True)
    )
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), 8, colour_type, 0, 0, 0))
        + palette
        + _chunk(b"IDAT", zlib.compress(filtered, 9))
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
