"""A level's breach of one of the recipe's options, and what a repair can do about it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .arrays import Point
from .level import Problem


class Remedy(NamedTuple):
    """The edits that are likely to mend a map of tiles. A repair tries them among its others."""

    distance: int = 1
    """How much is wrong, such as a count of tiles. A repair climbs towards 0."""
    flip: Sequence[Point] = ()
    """Tiles that should all turn from wall to floor, or from floor to wall."""
    block: Sequence[Point] = ()
    """Floor tiles, of which one should become a wall."""
    widen: int = 0
    """The side of a square that should be dug out at the problem's place."""
    entity: Any = None
    """An entity that should be there."""


class OptionProblem(Problem):
    """It reads "options.start asks for (1, 1), but the start is at (4, 9)".

    Without a `remedy`, a repair says at once that it cannot mend the level.
    """

    def __init__(
        self,
        option: str,
        wanted: str,
        found: str,
        at: tuple[float, float] | None = None,
        remedy: Remedy | None = None,
    ) -> None:
        super().__init__("option", f"options.{option} asks for {wanted}, but {found}", at)
        self.remedy = remedy
