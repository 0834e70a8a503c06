"""Results on stdout, for people. Users' text is never read as markup."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pcg import Kind, Level, short_number

_ASCII = str.maketrans("█░·", "#~,") | dict.fromkeys(range(0x2801, 0x2900), "*")
"""For a terminal or a pipe without Unicode. The range is the Braille dots that draw a track."""
_PIPE_WIDTH = 120
_PIPE_PREVIEW_WIDTH = 240


def console() -> Console:
    width = None if sys.stdout.isatty() else _PIPE_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, numeric: bool) -> None:
    """With `numeric`, every column but the first is set to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, header in enumerate(headers):
        right = numeric and number > 0
        table.add_column(header, justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console().print(table)


def print_metrics(metrics: Mapping[str, float]) -> None:
    width = max(map(len, metrics), default=0)
    cells = [
        Text.assemble((f"  {name:<{width}} ", "dim"), f"{short_number(value):>7}")
        for name, value in sorted(metrics.items())
    ]
    console().print(Columns(cells, column_first=True, padding=(0, 2)))


def print_level(level: Level) -> None:
    """The level itself, if the kind can draw it and it fits, and then its metrics."""
    out = console()
    room = out.width if sys.stdout.isatty() else _PIPE_PREVIEW_WIDTH
    preview = level.kind.preview(level, room)
    if preview:
        preview = preview.translate(_ASCII) if out.options.ascii_only else preview
        out.print(Text.from_markup(preview, emoji=False), soft_wrap=True)
    elif type(level.kind).preview is not Kind.preview:
        out.print(f"It is too large to show in {room} columns; see its picture (--format png).")
    print_metrics(level.metrics)
