"""The studio's state, in SQLite. Each change is on disk before its call returns.

Generations form a tree and never change, and a mark belongs to one level. So two tabs, or two
servers, can only add to each other's work.
"""

from __future__ import annotations

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from ...core.arrays import Array
from ...core.errors import InputError, PcgError
from ...core.genome import Genome
from ...core.level import Level
from ...engine.interactive.breeder import Candidate
from ...engine.interactive.plays import LEAST_LEVELS, Play, implied_merit, play_metrics
from ...formats.json import ART, Json
from ...output.database import Layout, seal
from .messages import Edits, Marks
from .project import Project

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
    parent: int | None
    base: str
    """The fingerprint of the recipe that the studio was started with."""
    edits: Edits
    evaluations: int
    grid: dict[str, Any] | None = None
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
    """The latest `PLAYS_COUNTED` of them."""

    @property
    def play_metrics(self) -> dict[str, float]:
        return play_metrics(self.plays)

    @property
    def merit(self) -> float:
        """A level with a merit above 0 is bred from. Picks and ratings override plays."""
        if self.picked or self.rating:
            return _PICK * self.picked + (self.rating or _NEUTRAL_RATING) - _NEUTRAL_RATING
        return implied_merit(self.plays)


class Content(NamedTuple):
    file: str
    genome: bytes | None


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
    def __init__(self, path: Path, project: Project) -> None:
        self.path, self.project, kind = path, project, project.kind.name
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
            raise InputError(f"it is damaged ({error})", _LAYOUT.fix, place=self.path) from None

    def add_generation(self, generation: Generation, gallery: Sequence[Candidate]) -> int:
        g, edits = generation, msgspec.json.encode(generation.edits).decode()
        row = g.parent, g.base, edits, g.evaluations, json.dumps(g.grid)
        with self._writing() as db:
            id = db.execute("INSERT INTO generations VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
            for candidate in gallery:
                self._insert(id, candidate)
        return id or 0

    def add_level(self, generation: int | None, candidate: Candidate) -> int:
        with self._writing():
            return self._insert(generation, candidate)

    def _insert(self, generation: int | None, candidate: Candidate) -> int:
        file = Json(None, self.project.folder).write(candidate.level, "").decode()
        genome = None if candidate.genome is None else candidate.genome.tobytes()
        metrics = json.dumps(dict(candidate.level.metrics))
        row = generation, candidate.origin, metrics, file, genome, seal(file, genome)
        query = "INSERT INTO levels (generation, origin, metrics, file, genome, seal) VALUES "
        return self._db.execute(query + "(?, ?, ?, ?, ?, ?)", row).lastrowid or 0

    def add_play(self, level: int, player: str, play: Play) -> None:
        """If there is no such level, nothing is stored."""
        row = player, play.outcome, play.seconds, play.moves, level
        with self._writing() as db:
            db.execute(
                "INSERT INTO plays SELECT NULL, id, ?, ?, ?, ? FROM levels WHERE id = ?", row
            )

    def mark(self, level: int, marks: Marks) -> None:
        """Change the marks that are not None."""
        with self._writing() as db:
            db.execute(
                "UPDATE levels SET picked = coalesce(?, picked), rating = coalesce(?, rating), "
                "favourite = coalesce(?, favourite) WHERE id = ?",
                (marks.picked, marks.rating, marks.favourite, level),
            )

    def generation(self, id: int) -> Generation:
        query = "SELECT parent, base, edits, evaluations, grid FROM generations WHERE id = ?"
        if not (rows := self._rows((int | None, str, str, int, str), query, id)):
            raise MissingError(f"there is no generation {id}")
        parent, base, edits, evaluations, grid = rows[0]
        edits, grid = self._decoded(edits, Edits), self._decoded(grid, dict[str, Any] | None)
        return Generation(parent, base, edits, evaluations, grid)

    def edits(self, generation: int | None) -> Edits:
        """A generation's edits. They count only under the recipe that they were made to."""
        stored = self.generation(generation) if generation else None
        return stored.edits if stored and stored.base == self.project.base else Edits()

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

    def history(self) -> list[dict[str, Any]]:
        """Every generation, with the level that stands for it: its best liked, or its first."""
        columns = {"id": int, "parent": int | None, "base": str, "map": int, "cover": int | None}
        rows = self._rows(
            tuple(columns.values()),
            "SELECT id, parent, base, grid != 'null', (SELECT id FROM levels WHERE generation = "
            "g.id ORDER BY picked DESC, rating > 3 DESC, id LIMIT 1) FROM generations AS g",
        )
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def entry(self, id: int) -> Entry:
        if entries := self._entries("id = ?", id):
            return entries[0]
        raise MissingError(f"there is no level {id}")

    def entries(self, generation: int) -> list[Entry]:
        if entries := self._entries("generation = ?", generation):
            return entries
        raise MissingError(f"there is no generation {generation}")

    def favourites(self) -> list[Entry]:
        return self._entries("favourite")

    def played(self) -> list[Entry]:
        return self._entries("id IN (SELECT level FROM plays)")

    def can_forecast(self) -> bool:
        query = "SELECT DISTINCT level FROM plays LIMIT ?"
        return len(self._rows((int,), query, LEAST_LEVELS)) == LEAST_LEVELS

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._rows(
            (int, int | None, str, str, int, int, int, int),
            "SELECT id, generation, origin, metrics, picked, rating, favourite, (SELECT count(*) "
            f"FROM plays WHERE level = levels.id) FROM levels WHERE {condition} ORDER BY id",
            *values,
        )
        entries = []
        for id, generation, origin, text, picked, rating, favourite, count in rows:
            metrics, marks = self._decoded(text, _Metrics), (bool(picked), rating, bool(favourite))
            plays = self._plays(id) if count else []
            entries.append(Entry(id, generation, origin, metrics, *marks, count, plays))
        return entries

    def _plays(self, level: int) -> list[Play]:
        query = "SELECT outcome, seconds, moves FROM plays WHERE level = ? ORDER BY id DESC LIMIT ?"
        rows = self._rows((str, float, str), query, level, PLAYS_COUNTED)
        with self._undamaged():
            return [Play(*row) for row in reversed(rows)]

    def content(self, level: int) -> Content:
        """Compiled code trusts a level's file and genome, so their checksum is tested first."""
        query = "SELECT file, genome, seal FROM levels WHERE id = ?"
        if not (rows := self._rows((str, bytes | None, bytes), query, level)):
            raise MissingError(f"there is no level {level}")
        file, genome, sealed = rows[0]
        with self._undamaged():
            if sealed != seal(file, genome):
                raise InputError(f"level {level} is not as it was saved")
        return Content(file, genome)

    def level(self, id: int) -> Level:
        data = json.loads(self.content(id).file)
        level: Level = self.project.kind.from_json(data)
        level.metrics, level.provenance = data["metrics"], data["provenance"]
        return self.project.with_art(level) if data.get(ART) else level

    def genes(self, level: int, genome: Genome) -> Array | None:
        """None unless the level has genes that fit `genome`."""
        genes = np.frombuffer(self.content(level).genome or b"", genome.dtype)
        return genes.copy() if len(genes) == genome.width else None

    def play_count(self, player: str) -> int:
        return int(self._rows((int,), "SELECT count(*) FROM plays WHERE player = ?", player)[0][0])

    def wins(self, player: str, metric: str) -> list[tuple[float, bool]]:
        """The metric of each of a player's latest levels, and whether the player won it."""
        rows = self._rows(
            (str, int),
            "SELECT metrics, outcome = 'won' FROM plays JOIN levels ON level = levels.id "
            "WHERE player = ? ORDER BY plays.id DESC LIMIT ?",
            player,
            PLAYS_COUNTED,
        )
        plays = [(self._decoded(metrics, _Metrics), bool(won)) for metrics, won in reversed(rows)]
        return [(metrics[metric], won) for metrics, won in plays if metric in metrics]
