"""What a recipe asks of a metric: a requirement is a `Band`, a wish is an `Objective`."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec

from .errors import InputError, located
from .validation import Table, convert

REAL_TOLERANCE = 0.01
"""Equality on a real-valued metric holds to this share of the value, unless `within` is given."""

Number = Annotated[float, msgspec.Meta(ge=-1e15, le=1e15)]
Margin = Annotated[float, msgspec.Meta(ge=0, le=1e15)]

_NUMBER = r"[-+]?(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_EXPRESSION = re.compile(
    rf"\s*(?P<name>[^\s<>=]+)\s*(?P<relation>[<>=]=?)\s*(?P<value>{_NUMBER})"
    rf"(?:\s*\.\.\s*(?P<upper>{_NUMBER}))?\s*"
)


def show(value: float) -> str:
    """A number as a designer would write it."""
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e16 else f"{value:.6g}"


def as_stored(value: float) -> float:
    """A real value to the nine digits that level files hold, and that machines agree on."""
    return float(f"{value:.9g}")


@dataclass(frozen=True)
class Band:
    """The values that meet a requirement, ends included."""

    low: float = -math.inf
    high: float = math.inf
    exact: float = math.nan
    """Set when a metric that may be a count must equal a whole number: a whole value then gets
    no tolerance."""

    def __contains__(self, value: float) -> bool:
        if not math.isnan(self.exact) and value == round(value):
            return value == self.exact
        if isinstance(value, int):
            return self.low <= value <= self.high
        return as_stored(self.low) <= as_stored(value) <= as_stored(self.high)

    def clamp(self, value: float) -> float:
        """The value of the band that is nearest to `value`."""
        return min(max(value, self.low), self.high)

    def __str__(self) -> str:
        if not math.isnan(self.exact):
            return f"={show(self.exact)}"
        if self.low == self.high:
            return f"={show(self.low)}"
        if self.high == math.inf:
            return f">={show(self.low)}"
        if self.low == -math.inf:
            return f"<={show(self.high)}"
        return f"={show(self.low)}..{show(self.high)}"


class RequirementTable(Table):
    min: Number | None = None
    max: Number | None = None
    target: Number | None = None
    within: Margin | None = None


class ObjectiveTable(Table):
    goal: Literal["max", "min"] | None = None
    target: Number | None = None
    draw: tuple[Number, Number] | None = None
    within: Margin | None = None
    weight: Annotated[float, msgspec.Meta(gt=0, le=1e6)] = 1.0


@dataclass(frozen=True)
class Objective:
    """Maximise, minimise, or get near a target that is drawn for each level from `targets`."""

    goal: Literal["max", "min", "target"]
    weight: float = 1.0
    targets: tuple[float, float] = (0.0, 0.0)
    within: float | None = None


def around(target: float, within: float | None, whole: bool | None) -> Band:
    """The values that count as equal to `target`. `whole` is None if the metric does not say."""
    if within is not None:
        return Band(target - within, target + within)
    if whole:
        return Band(target, target)
    margin = abs(target) * REAL_TOLERANCE
    may_be_count = whole is None and target == round(target)
    return Band(target - margin, target + margin, target if may_be_count else math.nan)


def read_requirement(written: Any, whole: bool | None) -> Band:
    """The band of `150`, `{min = 120, max = 160}` or `{target = 150, within = 5}`."""
    if isinstance(written, bool) or not isinstance(written, int | float | dict):
        raise InputError(f"expected a number or {{ min = ..., max = ... }}, got {written!r}")
    table = convert(written if isinstance(written, dict) else {"target": written}, RequirementTable)
    has_ends = table.min is not None or table.max is not None
    if has_ends == (table.target is not None) or (has_ends and table.within is not None):
        raise InputError("give `min` and/or `max`, or else `target` with an optional `within`")
    if table.target is not None:
        band = around(table.target, table.within, whole)
    else:
        band = Band(
            -math.inf if table.min is None else table.min,
            math.inf if table.max is None else table.max,
        )
    if band.low > band.high:
        raise InputError(f"min ({show(band.low)}) is above max ({show(band.high)})", "swap them")
    if whole and math.isfinite(band.low) and math.ceil(band.low) > band.high:
        raise InputError(
            f"it is a whole number, so it is never {str(band).lstrip('=')}", "round it"
        )
    return band


def read_objective(written: Any) -> Objective:
    """The objective of `"max"`, `{goal = "min", weight = 2}`, `{target = 20}` or a `draw`."""
    if not isinstance(written, dict):
        if written not in ("max", "min"):
            raise InputError(f'expected "max", "min" or {{ target = ... }}, got {written!r}')
        written = {"goal": written}
    table = convert(written, ObjectiveTable)
    if [table.goal, table.target, table.draw].count(None) != 2:
        raise InputError('give exactly one of `goal` ("max" or "min"), `target` and `draw`')
    if table.goal:
        return Objective(table.goal, table.weight)
    targets = table.draw or (table.target or 0.0, table.target or 0.0)
    return Objective("target", table.weight, targets, table.within)


def parse_expressions(expressions: Iterable[str]) -> dict[str, Any]:
    """A `[require]` table from expressions such as `path_length>=150` or `rooms=14..18`."""
    require: dict[str, Any] = {}
    for expression in expressions:
        with located(expression):
            name, written = _parse_expression(expression)
            earlier = require.setdefault(name, written)
            if earlier == written:
                continue
            if not (isinstance(earlier, dict) and isinstance(written, dict)) or (
                earlier.keys() & written.keys()
            ):
                raise InputError(
                    f"{name} is already required", f"give one range, as {name}=120..160"
                )
            require[name] = earlier | written
    return require


def _parse_expression(expression: str) -> tuple[str, Any]:
    match = _EXPRESSION.fullmatch(expression)
    if not match or (match["upper"] and "=" not in match["relation"][0]):
        raise InputError(
            "expected NAME=150, NAME>=150, NAME<=150 or NAME=120..160 "
            "(in a shell, quote those with < or >)"
        )
    if match["relation"] in ("<", ">"):
        raise InputError(f"write {match['relation']}= and the last value that will do")
    value = _number(match["value"])
    if match["upper"]:
        return match["name"], {"min": value, "max": _number(match["upper"])}
    end = {">=": "min", "<=": "max"}.get(match["relation"])
    return match["name"], {end: value} if end else value


def _number(text: str) -> float:
    value = float(text.replace("_", ""))
    return int(value) if value.is_integer() else value


def requirements(written: Any) -> Any:
    """A `[require]` table from one, or from one or more expressions."""
    if isinstance(written, str):
        return parse_expressions([written])
    if isinstance(written, list | tuple) and all(isinstance(item, str) for item in written):
        return parse_expressions(written)
    return written
