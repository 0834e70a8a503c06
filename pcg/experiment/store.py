"""Every run that has finished in an output folder, in SQLite, so that a kill loses none."""

from __future__ import annotations

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import msgspec

from ..errors import InputError
from .design import Arm
from .trial import Record

FILE = "runs.sqlite"

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS runs (
    arm TEXT, seed INTEGER, record BLOB, level BLOB, PRIMARY KEY (arm, seed)
);
"""
_decode = msgspec.json.Decoder(Record).decode


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, arm: Arm, run: int, record: Record, level: bytes | None) -> None:
        row = arm.key, arm.seed(run), msgspec.json.encode(record), level
        self._database.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?)", row)

    def record(self, arm: Arm, run: int) -> Record | None:
        encoded = self._cell("record", arm, run)
        return _decode(encoded) if encoded else None

    def level(self, arm: Arm, run: int) -> bytes | None:
        return self._cell("level", arm, run)

    def _cell(self, column: str, arm: Arm, run: int) -> bytes | None:
        query = f"SELECT {column} FROM runs WHERE arm = ? AND seed = ?"
        row = self._database.execute(query, (arm.key, arm.seed(run))).fetchone()
        return row[0] if row else None


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[Store]:
    try:
        with contextlib.closing(sqlite3.connect(folder / FILE, isolation_level=None)) as database:
            database.executescript(_SCHEMA)
            yield Store(database)
    except (sqlite3.Error, msgspec.DecodeError) as error:
        fix = "if it is damaged, delete it, and every run is done again"
        raise InputError(f"{folder / FILE}: {error}; {fix}") from error
