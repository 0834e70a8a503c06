"""Reading users' files, and writing ours so that they appear whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

MAX_FILE_BYTES = 64 * 2**20
PARTIAL_SUFFIX = ".pcg-partial"


@contextmanager
def explained(action: str) -> Iterator[None]:
    """Turn an operating-system error into a one-line cause, such as "cannot read it: ..."."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {action}: {error.strerror or error}") from error


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A UTF-8 file, with or without a BOM, with any line endings. The caller names the file."""
    try:
        with explained("read it"), path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text; save it with the UTF-8 encoding") from None
    if len(text) > limit:
        raise InputError(f"it is larger than the limit of {limit / 2**20:g} MiB")
    return text


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
