"""Every run that has finished in an output folder, in SQLite, so that a kill loses none."""

from __future__ import annotations

import contextlib
import sqlite3
from pathlib import Path

import msgspec

from ...output.database import Layout, seal
from .design import Arm
from .trial import Record

FILE = "runs.sqlite"

_LAYOUT = Layout(
    b"pcgE",
    version=1,
    tables="CREATE TABLE runs "
    "(arm TEXT, seed INTEGER, record BLOB, level BLOB, seal BLOB, PRIMARY KEY (arm, seed))",
    fix="delete it, and every run is done again",
)
_decode = msgspec.json.Decoder(Record).decode


class Store:
    """Close it after use. A run that is damaged counts as not done."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        with _LAYOUT.explained(self._path), contextlib.ExitStack() as opening:
            self._db = db = sqlite3.connect(self._path, isolation_level=None)
            opening.callback(db.close)
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if not _LAYOUT.is_in(db):
                with db:
                    db.execute("BEGIN")
                    _LAYOUT.create_in(db)
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            opening.pop_all()

    def close(self) -> None:
        self._db.close()

    def add(self, arm: Arm, run: int, record: Record, level: bytes | None) -> None:
        row = arm.key, arm.seed(run), msgspec.json.encode(record), level
        with _LAYOUT.explained(self._path):
            self._db.execute(
                "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?)", (*row, seal(*row))
            )

    def record(self, arm: Arm, run: int) -> Record | None:
        encoded = self._cells(arm, run)[0]
        return _decode(encoded) if encoded else None

    def level(self, arm: Arm, run: int) -> bytes | None:
        return self._cells(arm, run)[1]

    def _cells(self, arm: Arm, run: int) -> tuple[bytes | None, bytes | None]:
        key = arm.key, arm.seed(run)
        query = "SELECT record, level, seal FROM runs WHERE arm = ? AND seed = ?"
        with _LAYOUT.explained(self._path):
            record, level, sealed = self._db.execute(query, key).fetchone() or [None] * 3
        return (record, level) if sealed == seal(*key, record, level) else (None, None)
