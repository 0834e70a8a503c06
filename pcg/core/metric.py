"""A metric: a number that is measured on every candidate."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, overload

from .brief import Brief
from .plugin import ANY_KIND, first_paragraph

Function = Callable[[Any], Any]


@dataclass(frozen=True, kw_only=True)
class Metric:
    """Make one with `@pcg.metric` or `@pcg.batch_metric`, whose keywords are these fields."""

    name: str
    function: Function
    takes: Literal["level", "batch", "metrics"]
    """What `function` is given: one sound level; a whole batch; or a batch's other metrics."""
    summary: str = ""
    kinds: tuple[str, ...] = (ANY_KIND,)
    """The kinds, or families of kinds, that it measures."""
    unit: str = ""
    whole: bool | None = None
    """Whether it is a count, so that equality is exact. None: it may be either."""
    scale: float | Callable[[Brief], float] | None = None
    """A typical range, which misses and objectives are divided by. None: the recipe's own figure
    for this metric, or 1."""
    low: float = -math.inf
    high: float = math.inf
    step: float = 0.0
    """If it is a share of so many trials: the gap between the values that it can have."""
    search_step: float = 0.0
    """That gap during a search, which may run fewer. A narrower range is widened to it there."""
    broken: float = 0.0
    """What a search takes for its value where a broken level has none."""
    costly: bool = False
    """Measure it only on candidates that meet the cheap requirements, and store it in a level
    only when the recipe uses it."""
    on_request: bool = False
    """Measure it only where a recipe or a level names it, since few levels have a use for it."""
    variant: Callable[[str], Metric | None] | None = None
    """Gives related metrics by name, such as `shop_rooms` from `rooms`; None for another name."""
    is_variant: bool = False
    needs: Callable[[Any], None] | None = None
    """Given a recipe's `Settings`, raises `InputError` if they leave the metric no meaning."""

    def __post_init__(self) -> None:
        if not (self.scale is None or callable(self.scale) or 0 < self.scale < math.inf):
            raise ValueError(f"a metric's scale must be above 0, not {self.scale}")

    @property
    def is_routine(self) -> bool:
        """Whether every level is measured by it, asked for or not."""
        return not (self.costly or self.on_request)

    def __call__(self, measured: Any) -> Any:
        return self.function(measured)


def _declare(bare: Function | None, defaults: dict[str, Any]) -> Any:
    def declare(function: Function) -> Metric:
        name, summary = getattr(function, "__name__", ""), first_paragraph(function)
        fields: dict[str, Any] = {"name": name, "summary": summary} | defaults
        return Metric(function=function, **fields)

    return declare if bare is None else declare(bare)


@overload
def metric(function: Function, /) -> Metric: ...
@overload
def metric(**fields: Any) -> Callable[[Function], Metric]: ...
def metric(function: Function | None = None, /, **fields: Any) -> Any:
    """Declare a plain-Python metric: a function from one level to a number.

    It is only ever given sound levels, never the same one twice, and can read other metrics from
    `level.metrics`. It counts as costly unless it says otherwise.
    """
    return _declare(function, {"takes": "level", "costly": True} | fields)


@overload
def batch_metric(function: Function, /) -> Metric: ...
@overload
def batch_metric(**fields: Any) -> Callable[[Function], Metric]: ...
def batch_metric(function: Function | None = None, /, **fields: Any) -> Any:
    """Declare a metric that measures a whole `Batch` at once, and returns an array.

    NaN stands for "no value", and is allowed on flawed candidates only. Returning None says that
    the metric does not apply to these levels at all.
    """
    return _declare(function, {"takes": "batch", "whole": False} | fields)
