"""What users keep between runs: copies as each release wrote them, and damage to databases."""

import contextlib
import os
import random
import shutil
import sqlite3

from .damage import damage, odd_value
from .outside import ROOT

TIMES = int(os.environ.get("PCG_FUZZ", 1))
"""How many times the usual number of damaged inputs to try."""


def as_written(release, folder):
    """A copy of what that release left. Never write these files again: add a newer folder."""
    return shutil.copytree(ROOT / "tests/stored" / release, folder / release)


def execute(path, statement, *values):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def in_database(path, seed):
    """Damage a SQLite file's bytes, or a column in some of its rows. Returns what was done."""
    rng, data = random.Random(seed), bytearray(path.read_bytes())
    if rng.random() < 0.3:
        for at in rng.sample([at for at, byte in enumerate(data) if byte], 8):
            data[at] = rng.randrange(256)
        path.write_bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)
        return "bytes"
    [table] = rng.choice(execute(path, "SELECT name FROM sqlite_master WHERE type = 'table'"))
    column = rng.choice(execute(path, f"PRAGMA table_info({table})"))[1]
    row, old = rng.choice(execute(path, f"SELECT rowid, {column} FROM {table}")[:3])
    new = odd_value(old, rng)
    if isinstance(old, bytes):
        new = damage(old, "json" if old[:1] == b"{" else "bytes", seed)
    elif str(old).startswith('{"') and rng.random() < 0.8:
        new = damage(old.encode(), "json", seed).decode(errors="replace")
    change = rng.choice([f"UPDATE {table} SET {column} = ?2"] * 9 + [f"DELETE FROM {table}"])
    change += f" WHERE rowid {rng.choice(['=', '>='])} ?1 AND ?2 IS ?2"
    with contextlib.suppress(sqlite3.Error, OverflowError):  # SQLite cannot hold everything.
        execute(path, change, row, new)
    return f"{change} with {row}, {new!r}"
