"""`runs.csv` and `tests.csv`."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .analysis import Analysis
from .design import RUN_COLUMNS, Design
from .sample import Sample


def run_rows(design: Design, samples: Sequence[Sample]) -> Iterator[dict[str, Any]]:
    for sample in samples:
        labels = dict(zip(design.axes, sample.arm.labels, strict=True))
        for run, status in enumerate(sample.statuses):
            seconds = round(sample.seconds.item(run), 4)
            cells = run, sample.arm.seed(run), status, sample.evaluations.item(run), seconds
            metrics = {name: _number(values.item(run)) for name, values in sample.metrics.items()}
            yield labels | dict(zip(RUN_COLUMNS, cells, strict=True)) | metrics


def runs_csv(design: Design, samples: Sequence[Sample]) -> bytes:
    rows = (row.values() for row in run_rows(design, samples))
    return _csv([*design.axes, *RUN_COLUMNS, *design.measure], rows)


def tests_csv(analysis: Analysis) -> bytes:
    rows = (
        (quantity.name, c.first.arm.name, c.second.arm.name, round(c.effect, 9), c.p, c.corrected)
        for quantity in analysis.quantities
        for c in quantity.comparisons
    )
    return _csv(["quantity", "ahead", "behind", "effect", "p", "corrected_p"], rows)


def _number(value: float) -> float | None:
    if math.isnan(value):
        return None
    return int(value) if value.is_integer() else value


def _csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode()


def _inert(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
