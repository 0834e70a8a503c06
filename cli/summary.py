"""What `pcg generate` prints at the end of a run."""

from __future__ import annotations

from typing import Any

import click

from pcg import Level, short_number
from pcg.verbs.generate import FolderRun, WrittenLevel

from . import display
from .results import print_json

_TABLE_ROWS = 50


class Summary:
    def __init__(self, *, keep_all: bool) -> None:
        self._keep_all = keep_all
        self._entries: dict[str, dict[str, Any]] = {}
        self._written = 0
        self._latest: Level | None = None

    def add(self, written: WrittenLevel) -> None:
        self._written += 1
        self._latest = written.level
        if self._keep_all or self._written <= _TABLE_ROWS:
            self._entries[written.stem] = {
                "index": written.number,
                "files": [str(file) for file in written.files],
                "metrics": written.level.metrics,
                "evaluations": written.evaluations,
            }

    def print_json(self, run: FolderRun) -> None:
        print_json(
            {
                "seed": run.seed,
                "folder": str(run.folder.path),
                "levels": list(self._entries.values()),
                "overviews": [str(path) for path in run.overviews],
                "failures": [{"index": i, "message": text} for i, text in run.failures.items()],
            }
        )

    def print(self, run: FolderRun) -> None:
        if self._latest is None:
            return
        if self._written == 1:
            [entry] = self._entries.values()
            display.print_level(self._latest)
            click.echo(f"Verified, seed {run.seed}: {', '.join(entry['files'])}")
        else:
            names = [name for name in run.headline if name in self._latest.metrics]
            rows = ([stem, *_cells(e["metrics"], names)] for stem, e in self._entries.items())
            display.print_table(["level", *names], rows, numeric=True)
            if self._written > len(self._entries):
                click.echo(f"... and {self._written - len(self._entries):,} more")
            click.echo(f"{self._written:,} verified levels, seed {run.seed}: {run.folder.path}")
        for path in run.overviews:
            click.echo(f"Overview: {path}")


def _cells(metrics: dict[str, float], names: list[str]) -> list[str]:
    return [short_number(metrics[name]) if name in metrics else "" for name in names]
