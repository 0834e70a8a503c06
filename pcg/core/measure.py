"""Measuring a batch: each metric once, on demand, with a user's mistakes named."""

from __future__ import annotations

import dataclasses
import hashlib
import math
import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from .arrays import FloatArray
from .errors import PcgError, PluginError, located, raised, unknown
from .goals import as_stored
from .kernel import kernel
from .level import Batch, Level, Problem
from .metric import Metric

MEMO_ENTRIES = 200_000

Memo = dict[tuple[str, bytes], float]
"""What plain-Python metrics and commands have given so far, by metric and level."""


class Measurements:
    """`measurements[name]` is a metric's value for each candidate; NaN where it has none.

    A batch's flaws need not cover every guarantee, so a level is put to `verify` before a
    plain-Python metric sees it. One with problems gets a flaw in the batch instead.
    """

    def __init__(
        self,
        batch: Batch[Any],
        metrics: Mapping[str, Metric],
        memo: Memo,
        verify: Callable[[Level], Sequence[Problem]] = lambda _: (),
    ) -> None:
        self.batch = batch
        self.metrics = metrics
        self.memo = memo
        self._verify = verify
        self._values: dict[str, FloatArray | None] = {}
        self._under_way: list[str] = []

    def __getitem__(self, name: str) -> FloatArray:
        values = self.get(name)
        if values is None:
            raise PluginError(
                f"the metric {name!r} does not apply to these levels (it gave None)", "leave it out"
            )
        return values

    def get(self, name: str) -> FloatArray | None:
        """None if the metric does not apply to this batch."""
        if name not in self._values:
            self._values[name] = self._guarded(self._metric(name), self._whole_batch)
        return self._values[name]

    def value(self, name: str, row: int) -> float | None:
        """One candidate's value as level files hold it: whole, or to nine digits."""
        metric = self._metric(name)
        if metric.takes == "level" and name not in self._values:
            value: float = self._guarded(metric, self._one_level, row)
        else:
            values = self.get(name)
            value = math.nan if values is None else values.item(row)
        if math.isnan(value):
            return None
        if metric.whole is not False and value.is_integer():
            return int(value)
        return as_stored(value)

    def _metric(self, name: str) -> Metric:
        if name not in self.metrics:
            raise unknown("metric", name, self.metrics)
        return self.metrics[name]

    def _guarded(self, metric: Metric, measure: Any, *args: int) -> Any:
        if metric.name in self._under_way:
            raise PluginError(f"it reads {metric.name!r}, which is still being measured")
        self._under_way.append(metric.name)
        try:
            return measure(metric, *args)
        except PcgError:
            with located(f"metric {metric.name!r}"):
                raise
        except (Exception, SystemExit) as error:
            raise PluginError(f"metric {metric.name!r}: {raised(error)}") from error
        finally:
            self._under_way.pop()

    def _whole_batch(self, metric: Metric) -> FloatArray | None:
        count = len(self.batch.flaws)
        if metric.takes == "level":
            return np.array([self._one_level(metric, row) for row in range(count)])
        if metric.takes == "metrics":
            values = np.full(count, metric.function(self))
        elif (result := metric.function(self.batch)) is None:
            return None
        else:
            values = np.ascontiguousarray(result, float)
        if values.shape != (count,):
            raise PluginError(f"returned the shape {values.shape} for a batch of {count}")
        row = _first_without_value(values, self.batch.flaws)
        if row >= 0:
            hint = "; guard a divisor with max(1, ...)" if metric.takes == "metrics" else ""
            raise PluginError(f"returned {_name_of(values[row])}, not a finite number{hint}")
        return values

    def _one_level(self, metric: Metric, row: int) -> float:
        if self.batch.flaws[row]:
            return math.nan
        kind = self.batch.kind
        level = self.batch.level(row)
        key = metric.name, hashlib.blake2b(kind.identity(level), digest_size=16).digest()
        if key not in self.memo:
            level = kind.finish(level)
            if problems := self._verify(level):
                self.batch.flaws[row] = len(problems)
                return math.nan
            value = metric.function(dataclasses.replace(level, metrics=_Row(self, row)))
            if not (isinstance(value, numbers.Real | np.bool_) and math.isfinite(value)):
                raise PluginError(f"returned {_name_of(value)}, not a finite number")
            if len(self.memo) >= MEMO_ENTRIES:
                self.memo.clear()
            self.memo[key] = float(value)
        return self.memo[key]


class _Row(Mapping[str, float]):
    """`level.metrics` as a plain-Python metric sees it: measured when read."""

    def __init__(self, measurements: Measurements, row: int) -> None:
        self._measurements = measurements
        self._row = row

    def __getitem__(self, name: str) -> float:
        value = self._measurements.value(name, self._row)
        if value is None:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        metrics = self._measurements.metrics.values()
        cheap = (m.name for m in metrics if m.takes == "batch" and m.is_routine)
        return (name for name in cheap if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _name_of(value: object) -> str:
    if isinstance(value, float):
        return "NaN" if math.isnan(value) else "infinity"
    return repr(value)[:60]


@kernel(allocates=False)
def _first_without_value(values: FloatArray, flaws: FloatArray) -> int:
    for row in range(len(values)):
        if flaws[row] == 0 and not math.isfinite(values[row]):
            return row
    return -1
