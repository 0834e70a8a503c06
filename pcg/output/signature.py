"""Telling a picture that we drew from a person's, where there is no manifest to ask.

Ours ends in a comment with the digest of the rest, which no edit leaves true.
"""

from __future__ import annotations

import struct
import zlib

from ..core.files import digest


def signed(picture: bytes) -> bytes:
    """A PNG or a GIF, with that comment just before its end mark."""
    comment = f"pcg {digest(picture)}".encode()
    if picture.startswith(b"GIF"):
        block = b"\x21\xfe" + bytes([len(comment)]) + comment + b"\0"
    else:
        chunk = b"tEXtComment\0" + comment
        block = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    end = len(picture) - _end_mark(picture)
    return picture[:end] + block + picture[end:]


def is_signed(picture: bytes) -> bool:
    block, end = len(signed(picture)) - len(picture), len(picture) - _end_mark(picture)
    return signed(picture[: end - block] + picture[end:]) == picture


def _end_mark(picture: bytes) -> int:
    """The length of a GIF's trailer, or of a PNG's IEND chunk."""
    return 1 if picture.startswith(b"GIF") else 12
