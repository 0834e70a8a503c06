"""The studio's state, in SQLite. Each change is on disk before its call returns.

Generations form a tree and never change, and a mark belongs to one level. So two tabs, or two
servers, can only add to each other's work.
"""

from __future__ import annotations

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcg.errors import InputError, PcgError, located

from .interactive import Play, implied_merit

VERSION = 1
_APPLICATION = int.from_bytes(b"pcgS")
_NEUTRAL_RATING, _PICK = 3, 2

_SCHEMA = """
CREATE TABLE IF NOT EXISTS project (kind TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS generations (
    id INTEGER PRIMARY KEY, parent INTEGER REFERENCES generations,
    base TEXT NOT NULL, edits TEXT NOT NULL, evaluations INTEGER NOT NULL, grid TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS levels (
    id INTEGER PRIMARY KEY, generation INTEGER REFERENCES generations, origin TEXT NOT NULL,
    metrics TEXT NOT NULL, picked INTEGER NOT NULL DEFAULT 0, rating INTEGER NOT NULL DEFAULT 0,
    favourite INTEGER NOT NULL DEFAULT 0, genome BLOB, file TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS plays (
    id INTEGER PRIMARY KEY, level INTEGER NOT NULL REFERENCES levels, player TEXT NOT NULL,
    outcome TEXT NOT NULL, seconds REAL NOT NULL, moves TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS levels_by_generation ON levels (generation);
CREATE INDEX IF NOT EXISTS plays_by_level ON plays (level);
CREATE INDEX IF NOT EXISTS plays_by_player ON plays (player)
"""


class MissingError(PcgError):
    """A request names something that is not there."""


@dataclass(frozen=True)
class Generation:
    id: int
    parent: int | None
    base: str
    """The fingerprint of the recipe that the studio was started with."""
    edits: dict[str, Any]
    evaluations: int
    grid: dict[str, Any] | None
    """Set if this is a map: its features, the widths of its cells, and each level's cell."""


@dataclass(frozen=True)
class Entry:
    """A level's record, without its content."""

    id: int
    generation: int | None
    origin: str
    metrics: dict[str, float]
    picked: bool
    rating: int
    """From 1 to 5; 0 if it has none."""
    favourite: bool
    plays: list[Play]

    @property
    def merit(self) -> float:
        """Above 0 it is a parent. What a person says counts before what their play implies."""
        if self.picked or self.rating:
            return _PICK * self.picked + (self.rating or _NEUTRAL_RATING) - _NEUTRAL_RATING
        return implied_merit(self.plays)


@dataclass(frozen=True)
class NewLevel:
    origin: str
    metrics: Mapping[str, float]
    genome: bytes | None
    file: str


def stored_kind(path: Path) -> str | None:
    if not path.is_file():
        return None
    with _explained(path), contextlib.closing(sqlite3.connect(path)) as db:
        return _kind_in(db)


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    with located(path):
        try:
            yield
        except sqlite3.Error as error:
            raise InputError(f"cannot use it as the studio's file: {error}") from None


def _kind_in(db: sqlite3.Connection) -> str | None:
    """None for an empty database. Refuses any other that is not ours to change."""
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        return None
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise InputError("it is another program's database; name a new file with --db")
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
        raise InputError(f"it has version {version}, not {VERSION}; upgrade pcg")
    return str(db.execute("SELECT kind FROM project").fetchone()[0])


class Store:
    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        self._lock = threading.RLock()
        with _explained(path):
            self._db = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
            if (held := _kind_in(self._db)) not in (None, kind):
                raise InputError(f"it holds work on a {held}, not a {kind}; choose another --db")
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._db.execute(f"PRAGMA {pragma}")
        with self._writing() as db:
            if _kind_in(db) is None:
                stamps = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {VERSION}"
                for statement in f"{_SCHEMA}; {stamps}".split(";"):
                    db.execute(statement)
                db.execute("INSERT INTO project VALUES (?)", [kind])

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, _explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, _explained(self.path):
            return self._db.execute(query, values).fetchall()

    def add_generation(self, generation: Generation, levels: Sequence[NewLevel]) -> int:
        """Returns its id; the one that it has is ignored."""
        g = generation
        row = g.parent, g.base, json.dumps(g.edits), g.evaluations, json.dumps(g.grid)
        with self._writing() as db:
            id = db.execute("INSERT INTO generations VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
            for level in levels:
                _insert(db, id, level)
        return id or 0

    def add_level(self, generation: int | None, level: NewLevel) -> int:
        with self._writing() as db:
            return _insert(db, generation, level)

    def add_play(self, level: int, player: str, play: Play) -> None:
        row = level, player, play.outcome, play.seconds, play.moves
        with self._writing() as db:
            db.execute("INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, ?)", row)

    def mark(
        self, level: int, picked: bool | None, rating: int | None, favourite: bool | None
    ) -> None:
        """Change the marks that are not None."""
        with self._writing() as db:
            db.execute(
                "UPDATE levels SET picked = coalesce(?, picked), rating = coalesce(?, rating), "
                "favourite = coalesce(?, favourite) WHERE id = ?",
                (picked, rating, favourite, level),
            )

    def generation(self, id: int) -> Generation:
        for _, parent, base, edits, evaluations, grid in self._rows(
            "SELECT * FROM generations WHERE id = ?", id
        ):
            return Generation(id, parent, base, json.loads(edits), evaluations, json.loads(grid))
        raise MissingError(f"there is no generation {id}")

    def lineage(self, id: int, most: int) -> list[int]:
        """A generation and its nearest ancestors, the oldest first."""
        rows = self._rows(
            "WITH RECURSIVE line (id) AS (VALUES (?) UNION SELECT parent FROM generations "
            "JOIN line USING (id) WHERE parent IS NOT NULL LIMIT ?) SELECT id FROM line",
            id,
            most,
        )
        return sorted(id for (id,) in rows)

    def outline(self) -> list[dict[str, Any]]:
        """Every generation, with the level that stands for it: its best liked, or its first."""
        rows = self._rows(
            "SELECT id, parent, base, grid != 'null', (SELECT id FROM levels WHERE generation = "
            "g.id ORDER BY picked DESC, rating > 3 DESC, id LIMIT 1) FROM generations AS g"
        )
        keys = "id", "parent", "base", "map", "cover"
        return [dict(zip(keys, row, strict=True)) for row in rows]

    def entry(self, id: int) -> Entry:
        for entry in self._entries("id = ?", id):
            return entry
        raise MissingError(f"there is no level {id}")

    def entries(self, generation: int) -> list[Entry]:
        return self._entries("generation = ?", generation)

    def favourites(self) -> list[Entry]:
        return self._entries("favourite")

    def played(self) -> list[Entry]:
        return self._entries("id IN (SELECT level FROM plays)")

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        columns = "id, generation, origin, metrics, picked, rating, favourite"
        return [
            Entry(
                id, of, origin, json.loads(metrics), bool(pick), stars, bool(kept), self._plays(id)
            )
            for id, of, origin, metrics, pick, stars, kept in self._rows(
                f"SELECT {columns} FROM levels WHERE {condition} ORDER BY id", *values
            )
        ]

    def _plays(self, level: int) -> list[Play]:
        rows = self._rows("SELECT outcome, seconds, moves FROM plays WHERE level = ?", level)
        return [Play(*row) for row in rows]

    def content(self, level: int) -> tuple[str, bytes | None]:
        """A level's file, and its genome if it has one."""
        for file, genome in self._rows("SELECT file, genome FROM levels WHERE id = ?", level):
            return file, genome
        raise MissingError(f"there is no level {level}")

    def results(self, player: str, most: int) -> tuple[int, list[tuple[dict[str, float], bool]]]:
        """How many plays a player has had; and of the latest, the metrics and whether they won."""
        rows = self._rows(
            "SELECT count(*) OVER (), metrics, outcome = 'won' FROM plays JOIN levels ON level = "
            "levels.id WHERE player = ? ORDER BY plays.id DESC LIMIT ?",
            player,
            most,
        )
        return rows[0][0] if rows else 0, [(json.loads(m), bool(won)) for _, m, won in rows[::-1]]


def _insert(db: sqlite3.Connection, generation: int | None, level: NewLevel) -> int:
    row = generation, level.origin, json.dumps(dict(level.metrics)), level.genome, level.file
    query = "INSERT INTO levels (generation, origin, metrics, genome, file) VALUES (?, ?, ?, ?, ?)"
    return db.execute(query, row).lastrowid or 0
