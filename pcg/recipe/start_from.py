"""Starting a search from existing levels: `[search] start_from`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from ..core.arrays import Array
from ..core.errors import InputError, PluginError, located
from ..core.format import Reading
from ..core.generator import Generator
from ..core.genome import Genome
from ..core.kind import Kind
from ..core.level import Level
from ..core.level_files import read
from ..core.registry import Registry
from ..rng import Rng

MAX_STARTS = 1_000
_MOST_SHAKES = 512


def starting_levels(
    written: Any, kind: Kind[Any], registry: Registry, folder: Path
) -> list[tuple[str, Level]]:
    """The levels of one file or `Level`, or of a list of them, each with its place for errors."""
    entries = written if isinstance(written, list) else [] if written is None else [written]
    if len(entries) > MAX_STARTS:
        raise InputError(f"name at most {MAX_STARTS:,} levels", place="search.start_from")
    levels = []
    for number, entry in enumerate(entries):
        with located("search.start_from"):
            if not isinstance(entry, str | Level):
                raise InputError(f"expected the name of a level file, got {entry!r}")
            if isinstance(entry, str):
                name, level = entry, read(folder / entry, Reading(registry, kind=kind))
            else:
                name, level = f"level {number}", entry
            if level.kind.name != kind.name:
                raise InputError(f"{name} is a {level.kind.name}, not a {kind.name}")
        levels.append((f"search.start_from: {name}", level))
    return levels


def starting_genomes(written: Any, generator: Generator, registry: Registry) -> Array | None:
    """A row for each level that `start_from` names; None if it names none."""
    rows = []
    kind, genome, folder = generator.kind, generator.genome, generator.brief.folder
    for place, level in starting_levels(written, kind, registry, folder):
        with located(place):
            if type(generator).encode is Generator.encode:
                able = [g for g in registry.generators() if g.encode is not Generator.encode]
                names = [g.name for g in able if g.name.startswith(f"{kind.name}.")]
                fix = f"use {' or '.join(names)}" if names else "leave start_from out"
                raise InputError(f"{generator.name} cannot encode an existing level", fix)
            row = np.array([generator.encode(level)], genome.dtype)
            fits = row.shape == (1, genome.width)
            if fault := genome.fault(row) if fits else f"it is not a row of {genome.width} genes":
                raise PluginError(f"{generator.name} encoded it wrongly: {fault}")
            rows.append(row)
    return np.concatenate(rows) if rows else None


def descendants(
    starts: Array, count: int, genome: Genome, rng: Rng, index: int, attempt: int
) -> Array:
    """`count` rows to begin level `index` with: the starts in turn, and then mutants of them.

    A later attempt follows one that gave too familiar a level, so each strays twice as far.
    """
    rows: Array = starts[(index + np.arange(count)) % len(starts)]
    if count > len(starts):
        genome.mutate(rows[len(starts) :], rng)
    for _ in range(min(2**attempt // 2, _MOST_SHAKES)):
        genome.mutate(rows, rng)
    return rows
