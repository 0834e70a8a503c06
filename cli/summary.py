"""What `pcg generate` prints at the end of a run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from pcg.art.labels import figure
from pcg.core.level import Level
from pcg.engine.attempt import Outcome
from pcg.output.writer import Saver

from . import display
from .results import print_json

_TABLE_ROWS = 50


class Summary:
    def __init__(self, saver: Saver, folder: Path, seed: int, *, keep_all: bool) -> None:
        self.saver, self.folder, self.seed = saver, folder, seed
        self.failures: dict[int, str] = {}
        self.overviews: list[Path] = []
        self._keep_all = keep_all
        self._entries: list[dict[str, Any]] = []
        self._written = 0
        self._latest: Level | None = None

    def add(self, outcome: Outcome, files: list[Path]) -> None:
        if outcome.level is None:
            self.failures[outcome.index] = outcome.failure
            return
        self._written += 1
        self._latest = outcome.level
        if self._keep_all or self._written <= _TABLE_ROWS:
            self._entries.append(
                {
                    "index": outcome.index,
                    "files": [str(file) for file in files],
                    "metrics": outcome.level.metrics,
                    "evaluations": outcome.evaluations,
                }
            )

    def print_json(self) -> None:
        print_json(
            {
                "seed": self.seed,
                "folder": str(self.folder),
                "levels": self._entries,
                "overviews": [str(path) for path in self.overviews],
                "failures": [{"index": i, "message": text} for i, text in self.failures.items()],
            }
        )

    def print(self) -> None:
        if self._latest is None:
            return
        if self._written == 1:
            display.print_level(self._latest)
            click.echo(f"Verified, seed {self.seed}: {', '.join(self._entries[0]['files'])}")
        else:
            names = [name for name in self.saver.headline if name in self._latest.metrics]
            rows = (self._row(entry, names) for entry in self._entries)
            display.print_table(["level", *names], rows, numeric=True)
            if self._written > len(self._entries):
                click.echo(f"... and {self._written - len(self._entries):,} more")
            click.echo(f"{self._written:,} verified levels, seed {self.seed}: {self.folder}")
        for path in self.overviews:
            click.echo(f"Overview: {path}")

    def _row(self, entry: dict[str, Any], names: list[str]) -> list[str]:
        metrics = entry["metrics"]
        figures = (figure(metrics[name]) if name in metrics else "" for name in names)
        return [self.saver.stem(entry["index"]), *figures]
