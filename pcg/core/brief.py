"""What kinds, generators and metrics get to know of one level's recipe."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .goals import Band, Objective

if TYPE_CHECKING:
    from .kind import Kind

_ANY_VALUE = Band()


@dataclass(frozen=True)
class Brief:
    kind: Kind[Any]
    size: tuple[int, int]
    """(width, height), or (0, 0) where the recipe and the kind give none."""
    settings: Any
    """The kind's own tables of the recipe, as its `Settings` type."""
    require: Mapping[str, Band] = field(default_factory=dict)
    objectives: Mapping[str, Objective] = field(default_factory=dict)
    """The user's own objectives; never a generator's style."""
    declared: frozenset[str] = frozenset()
    """The metrics that are declared by name, which leaves out variants such as `shop_rooms`."""
    folder: Path = Path()
    """What paths in the recipe are relative to."""
    has_size: bool = True
    """False if `size` is only the kind's default."""

    def band(self, metric: str) -> Band:
        """The requirement on a metric: a band without ends if there is none."""
        return self.require.get(metric, _ANY_VALUE)

    def mentions(self, metric: str) -> bool:
        return metric in self.require or metric in self.objectives


class Limit(NamedTuple):
    """What a metric cannot go beyond. A requirement outside it is refused before any search."""

    reason: str
    """Why, and what to change, as a clause: "a 21x21 maze has no room for more; raise the size"."""
    low: float = -math.inf
    high: float = math.inf
