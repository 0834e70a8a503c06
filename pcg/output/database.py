"""What our SQLite files share: a stamp of what they are, and a seal on what must not be damaged."""

from __future__ import annotations

import contextlib
import hashlib
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import InputError, located


@dataclass(frozen=True)
class Layout:
    """A sort of database. A release that changes its tables raises `version`, and converts them."""

    mark: bytes
    """Four bytes, which SQLite keeps as the application's id."""
    version: int
    tables: str
    fix: str
    """What to do with a file that cannot be used."""

    def is_in(self, db: sqlite3.Connection) -> bool:
        """False for an empty database. Refuses any other that is not ours to change."""
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return False
        if db.execute("PRAGMA application_id").fetchone()[0] != int.from_bytes(self.mark):
            raise InputError("it is another program's database", self.fix)
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) != self.version:
            raise InputError(f"it has version {version}, not {self.version}", "upgrade pcg")
        return True

    def create_in(self, db: sqlite3.Connection) -> None:
        """Call it inside a transaction."""
        db.execute(f"PRAGMA application_id = {int.from_bytes(self.mark)}")
        db.execute(f"PRAGMA user_version = {self.version}")
        for statement in self.tables.split(";"):
            db.execute(statement)

    @contextlib.contextmanager
    def explained(self, path: Path) -> Iterator[None]:
        """Turn a fault of the file, or of the disk under it, into one line."""
        try:
            yield
        except InputError:
            with located(path):
                raise
        except (sqlite3.Error, UnicodeDecodeError) as error:
            cause = " ".join(str(error).split())[:200]
            raise InputError(cause, f"if it is damaged, {self.fix}", place=path) from error


def seal(*cells: object) -> bytes:
    """A checksum of a row. SQLite has none, and a level is not verified again when it is read."""
    hash = hashlib.blake2b(digest_size=8)
    for cell in cells:
        hash.update(cell if isinstance(cell, bytes) else str(cell).encode())
    return hash.digest()
