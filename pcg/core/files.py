"""Reading users' files, and writing ours so that they appear whole or not at all."""

from __future__ import annotations

import hashlib
import io
import json
import os
import stat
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
    except ValueError as error:
        if "embedded null" not in str(error):
            raise
        raise InputError(f"cannot {action}: a file's name cannot hold a NUL character") from None


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A plain file: a pipe or a device might never end. The caller names the file."""
    with explained("read it"):
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise InputError("cannot read it: it is a folder, a pipe or a device", "name a file")
        if found.st_size > limit:
            raise InputError(f"it is larger than the limit of {limit / 2**20:g} MiB")
        return path.read_bytes()


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A UTF-8 or UTF-16 file, with any line endings. The caller names the file."""
    data = read_bytes(path, limit)
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeError:
        raise InputError("it is not UTF-8 text", "save it with the UTF-8 encoding") from None


def digest(data: bytes) -> str:
    """The same whichever line endings git has given the file."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def write_atomically(path: Path, data: bytes) -> None:
    """If `path` is a symbolic link, the file that it leads to is replaced, and the link stays."""
    if path.is_symlink():
        path = Path(os.path.realpath(path))
    partial = path.with_name(f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
