"""Ramps: values that move from the first level of a batch to the last."""

from __future__ import annotations

import math
from typing import Any

from ..errors import InputError
from ..validation import Table, convert
from .goals import Margin, Number


class Ramp(Table, rename={"first": "from", "last": "to"}):
    first: Number | list[Number]
    last: Number | list[Number]
    within: Margin | None = None


def is_ramp(value: object) -> bool:
    return isinstance(value, dict) and ("from" in value or "to" in value)


def has_ramp(value: object) -> bool:
    return is_ramp(value) or (isinstance(value, dict) and any(map(has_ramp, value.values())))


def along(value: Any, share: float, whole: bool) -> Any:
    """`value` with each ramp in it moved `share` of the way. One with `within` becomes a target."""
    if not isinstance(value, dict):
        return value
    if not is_ramp(value):
        return {key: along(item, share, whole) for key, item in value.items()}
    ramp = convert(value, Ramp)
    point = _between(ramp.first, ramp.last, share, whole)
    return point if ramp.within is None else {"target": point, "within": value["within"]}


def _between(first: Any, last: Any, share: float, whole: bool) -> Any:
    if isinstance(first, list) and isinstance(last, list) and len(first) == len(last):
        return [_between(a, b, share, whole) for a, b in zip(first, last, strict=True)]
    if isinstance(first, list) or isinstance(last, list):
        raise InputError("`from` and `to` must both be numbers, or lists of the same length")
    point = first + (last - first) * share
    return math.floor(point + 0.5) if whole else float(f"{point:.9g}")
