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

import msgspec

from pcg.core.errors import InputError, PcgError
from pcg.fitness.interactive import Play, implied_merit
from pcg.output.database import Layout, seal

from .messages import Edits

PLAYS_COUNTED = 200
"""Of a level or of a player, only so many of the latest plays are read."""
_NEUTRAL_RATING, _PICK = 3, 2

_TABLES = """
CREATE TABLE project (kind TEXT NOT NULL);
CREATE TABLE generations (
    id INTEGER PRIMARY KEY, parent INTEGER REFERENCES generations,
    base TEXT NOT NULL, edits TEXT NOT NULL, evaluations INTEGER NOT NULL, grid TEXT NOT NULL);
CREATE TABLE levels (
    id INTEGER PRIMARY KEY, generation INTEGER REFERENCES generations, origin TEXT NOT NULL,
    metrics TEXT NOT NULL, picked INTEGER NOT NULL DEFAULT 0, rating INTEGER NOT NULL DEFAULT 0,
    favourite INTEGER NOT NULL DEFAULT 0, genome BLOB, file TEXT NOT NULL, seal BLOB NOT NULL);
CREATE TABLE plays (
    id INTEGER PRIMARY KEY, level INTEGER NOT NULL REFERENCES levels, player TEXT NOT NULL,
    outcome TEXT NOT NULL, seconds REAL NOT NULL, moves TEXT NOT NULL);
CREATE INDEX levels_by_generation ON levels (generation);
CREATE INDEX plays_by_level ON plays (level);
CREATE INDEX plays_by_player ON plays (player)
"""
_LAYOUT = Layout(b"pcgS", version=1, tables=_TABLES, fix="name another file with --db")

_Metrics = dict[str, int | float]


class MissingError(PcgError):
    """A request names something that is not there."""


@dataclass(frozen=True)
class Generation:
    id: int
    parent: int | None
    base: str
    """The fingerprint of the recipe that the studio was started with."""
    edits: Edits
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
    play_count: int
    plays: list[Play]
    """The latest."""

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
    with _LAYOUT.explained(path), contextlib.closing(sqlite3.connect(path)) as db:
        return _kind_in(db)


def _kind_in(db: sqlite3.Connection) -> str | None:
    """None for an empty database."""
    if not _LAYOUT.is_in(db):
        return None
    return str(db.execute("SELECT (SELECT kind FROM project)").fetchone()[0])


class Store:
    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        self._lock = threading.RLock()
        with _LAYOUT.explained(path):
            self._db = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
            if (held := _kind_in(self._db)) not in (None, kind):
                raise InputError(f"it holds work on a {held}, not a {kind}", "choose another --db")
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._db.execute(f"PRAGMA {pragma}")
        with self._writing() as db:
            if not _LAYOUT.is_in(db):
                _LAYOUT.create_in(db)
                db.execute("INSERT INTO project VALUES (?)", [kind])

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, _LAYOUT.explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def _rows(self, columns: tuple[Any, ...], query: str, *values: object) -> list[Any]:
        """SQLite lets any cell hold anything, so each is checked against its type in `columns`."""
        with self._lock, _LAYOUT.explained(self.path):
            rows = self._db.execute(query, values).fetchall()
        with self._undamaged():
            return msgspec.convert(rows, list[tuple[columns]], builtin_types=[bytes])  # type: ignore[valid-type]

    def _decoded(self, text: str, declared: Any) -> Any:
        with self._undamaged():
            return msgspec.json.decode(text, type=declared)

    @contextlib.contextmanager
    def _undamaged(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.MsgspecError, InputError, RecursionError) as error:
            raise self._damage(error) from None

    def _damage(self, cause: object) -> InputError:
        return InputError(f"it is damaged ({cause})", _LAYOUT.fix, place=self.path)

    def add_generation(self, generation: Generation, levels: Sequence[NewLevel]) -> int:
        """Returns its id; the one that it has is ignored."""
        g, edits = generation, msgspec.json.encode(generation.edits).decode()
        row = g.parent, g.base, edits, g.evaluations, json.dumps(g.grid)
        with self._writing() as db:
            id = db.execute("INSERT INTO generations VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
            for level in levels:
                _insert(db, id, level)
        return id or 0

    def add_level(self, generation: int | None, level: NewLevel) -> int:
        with self._writing() as db:
            return _insert(db, generation, level)

    def add_play(self, level: int, player: str, play: Play) -> None:
        """One on a level that is not there is dropped."""
        row = player, play.outcome, play.seconds, play.moves, level
        with self._writing() as db:
            db.execute(
                "INSERT INTO plays SELECT NULL, id, ?, ?, ?, ? FROM levels WHERE id = ?", row
            )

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
        query = "SELECT parent, base, edits, evaluations, grid FROM generations WHERE id = ?"
        for parent, base, edits, spent, grid in self._rows(
            (int | None, str, str, int, str), query, id
        ):
            edits, grid = self._decoded(edits, Edits), self._decoded(grid, dict[str, Any] | None)
            return Generation(id, parent, base, edits, spent, grid)
        raise MissingError(f"there is no generation {id}")

    def lineage(self, id: int, most: int) -> list[int]:
        """A generation and its nearest ancestors, the oldest first."""
        rows = self._rows(
            (int,),
            "WITH RECURSIVE line (id) AS (VALUES (?) UNION SELECT parent FROM generations "
            "JOIN line USING (id) WHERE parent IS NOT NULL LIMIT ?) SELECT id FROM line",
            id,
            most,
        )
        return sorted(id for (id,) in rows)

    def outline(self) -> list[dict[str, Any]]:
        """Every generation, with the level that stands for it: its best liked, or its first."""
        columns = {"id": int, "parent": int | None, "base": str, "map": int, "cover": int | None}
        rows = self._rows(
            tuple(columns.values()),
            "SELECT id, parent, base, grid != 'null', (SELECT id FROM levels WHERE generation = "
            "g.id ORDER BY picked DESC, rating > 3 DESC, id LIMIT 1) FROM generations AS g",
        )
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def entry(self, id: int) -> Entry:
        for entry in self._entries("id = ?", id):
            return entry
        raise MissingError(f"there is no level {id}")

    def entries(self, generation: int) -> list[Entry]:
        if entries := self._entries("generation = ?", generation):
            return entries
        raise MissingError(f"there is no generation {generation}")

    def favourites(self) -> list[Entry]:
        return self._entries("favourite")

    def played(self) -> list[Entry]:
        return self._entries("id IN (SELECT level FROM plays)")

    def has_played(self, levels: int) -> bool:
        """Whether at least so many levels have been played."""
        return len(self._rows((int,), "SELECT DISTINCT level FROM plays LIMIT ?", levels)) == levels

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._rows(
            (int, int | None, str, str, int, int, int, int),
            "SELECT id, generation, origin, metrics, picked, rating, favourite, (SELECT count(*) "
            f"FROM plays WHERE level = levels.id) FROM levels WHERE {condition} ORDER BY id",
            *values,
        )
        entries = []
        for id, of, origin, metrics, picked, stars, kept, count in rows:
            marks, plays = (bool(picked), stars, bool(kept)), self._plays(id) if count else []
            entries.append(
                Entry(id, of, origin, self._decoded(metrics, _Metrics), *marks, count, plays)
            )
        return entries

    def _plays(self, level: int) -> list[Play]:
        query = "SELECT outcome, seconds, moves FROM plays WHERE level = ? ORDER BY id DESC LIMIT ?"
        rows = self._rows((str, float, str), query, level, PLAYS_COUNTED)
        with self._undamaged():
            return [Play(*row) for row in reversed(rows)]

    def content(self, level: int) -> tuple[str, bytes | None]:
        """A level's file, and its genome if it has one. Kernels trust both, so both are sealed."""
        query = "SELECT file, genome, seal FROM levels WHERE id = ?"
        for file, genome, sealed in self._rows((str, bytes | None, bytes), query, level):
            if sealed != seal(file, genome):
                raise self._damage(f"level {level} is not as it was saved")
            return file, genome
        raise MissingError(f"there is no level {level}")

    def results(self, player: str) -> tuple[int, list[tuple[dict[str, float], bool]]]:
        """How many plays a player has had; and of the latest, the metrics and whether they won."""
        [(count,)] = self._rows((int,), "SELECT count(*) FROM plays WHERE player = ?", player)
        rows = self._rows(
            (str, int),
            "SELECT metrics, outcome = 'won' FROM plays JOIN levels ON level = levels.id "
            "WHERE player = ? ORDER BY plays.id DESC LIMIT ?",
            player,
            PLAYS_COUNTED,
        )
        return count, [(self._decoded(metrics, _Metrics), bool(won)) for metrics, won in rows[::-1]]


def _insert(db: sqlite3.Connection, generation: int | None, level: NewLevel) -> int:
    content = level.file, level.genome
    row = generation, level.origin, json.dumps(dict(level.metrics)), *content, seal(*content)
    columns = "generation, origin, metrics, file, genome, seal"
    return (
        db.execute(f"INSERT INTO levels ({columns}) VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    )
