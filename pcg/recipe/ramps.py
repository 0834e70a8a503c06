"""Ramps: values that move from the first level of a batch to the last, or are drawn for each."""

from __future__ import annotations

import hashlib
import math
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.goals import Margin, Number, as_stored
from ..core.validation import Table, convert


class Ramp(Table, rename={"first": "from", "last": "to"}):
    first: Number | list[Number]
    last: Number | list[Number]
    within: Margin | None = None


class Draw(Table):
    draw: tuple[Number, Number]
    within: Margin | None = None


class Position(NamedTuple):
    """Where a level stands in its batch."""

    share: float
    """From 0 at the first level to 1 at the last."""
    luck: str
    """What its draws are seeded by: the seed, the level's number and the key."""

    def under(self, key: str) -> Position:
        return Position(self.share, f"{self.luck}.{key}")


def is_ramp(value: object) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(("from", "to", "draw"))


def has_ramp(value: object) -> bool:
    return is_ramp(value) or (isinstance(value, dict) and any(map(has_ramp, value.values())))


def along(value: Any, position: Position, whole: bool) -> Any:
    """`value` with each ramp in it settled for one level. One with `within` becomes a target."""
    if not isinstance(value, dict):
        return value
    if not is_ramp(value):
        return {key: along(item, position.under(key), whole) for key, item in value.items()}
    if "draw" in value:
        low, high = sorted(convert(value, Draw).draw)
        share = int.from_bytes(hashlib.sha256(position.luck.encode()).digest()[:4]) / 2**32
        margin = 0.5 * whole  # So that rounding favours neither the ends nor the middle.
        point = _between(low - margin, high + margin, share, whole)
    else:
        ramp = convert(value, Ramp)
        point = _between(ramp.first, ramp.last, position.share, whole)
    return {"target": point, "within": value["within"]} if "within" in value else point


def rounded(settled: Any, step: float) -> Any:
    """A ramp's figure, if it has no margin, as the nearest that a metric with steps can equal."""
    return as_stored(round(settled / step) * step) if isinstance(settled, float) else settled


def _between(first: Any, last: Any, share: float, whole: bool) -> Any:
    if isinstance(first, list) and isinstance(last, list) and len(first) == len(last):
        return [_between(a, b, share, whole) for a, b in zip(first, last, strict=True)]
    if isinstance(first, list) or isinstance(last, list):
        raise InputError("`from` and `to` must both be numbers, or lists of the same length")
    point = first + (last - first) * share
    return math.floor(point + 0.5) if whole else as_stored(point)
