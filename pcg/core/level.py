"""One finished level, a whole population of candidates, and what can be wrong with either."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from .arrays import FloatArray, IntArray
from .art import Art
from .document import Document

if TYPE_CHECKING:
    from .kind import Kind

T = TypeVar("T")


@dataclass(eq=False, kw_only=True)
class Level:
    """The base of every kind's level type. A subclass is a dataclass that adds the content."""

    kind: Kind[Any] = field(repr=False)
    metrics: Mapping[str, float] = field(default_factory=dict, repr=False)
    provenance: dict[str, Any] = field(default_factory=dict, repr=False)
    document: Document | None = field(default=None, repr=False)
    """The file that it was read from. A format of the same family writes back into that."""
    art: Art | None = field(default=None, repr=False)
    """The game's own, such as drawn rooms. Without it, maps and pictures use the built-in art."""

    def save(self, path: str | PathLike[str], format: str | None = None, **options: Any) -> None:
        """Write the level in the format that the suffix names. `options` are the format's."""
        from .level_files import save

        save(self, path, format, **options)

    def __eq__(self, other: object) -> bool:
        """Levels are equal when their content is, wherever they came from."""
        if not isinstance(other, Level):
            return NotImplemented
        same_kind = self.kind.name == other.kind.name
        return same_kind and self.kind.identity(self) == other.kind.identity(other)


@dataclass(frozen=True)
class Problem:
    """A guarantee or requirement that a level breaks, and where."""

    code: str
    message: str
    at: tuple[float, float] | None = None

    def __str__(self) -> str:
        place = " at ({:g}, {:g})".format(*self.at) if self.at else ""
        return f"{self.code}{place}: {self.message}"


L = TypeVar("L", bound=Level)


class Batch(Generic[L]):
    """Candidates that are measured together. Kinds subclass it to hold them as arrays."""

    trial = 0
    """0 when finished levels are measured. During a search it is another number for every batch:
    a metric that plays with chance mixes it into its seeds, so that the search cannot fit them."""

    def __init__(self, kind: Kind[L], flaws: FloatArray) -> None:
        self.kind = kind
        self.flaws = flaws
        """For each candidate, how far it is from the kind's guarantees. 0 is sound."""

    def __len__(self) -> int:
        return len(self.flaws)

    def level(self, row: int) -> L:
        """One candidate as a level, enough to measure and to draw. `Kind.finish` completes it."""
        raise NotImplementedError

    def take(self, rows: IntArray) -> Batch[L]:
        """Some of the candidates, for costly metrics to measure."""
        return self.kind.batch([self.level(row) for row in rows.tolist()])

    def shared(self, compute: Callable[[Any], T]) -> T:
        """`compute(self)`, worked out once however many metrics ask for it."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]  # type: ignore[no-any-return]

    @cached_property
    def _shared(self) -> dict[object, Any]:
        return {}


class LevelList(Batch[L]):
    """The batch of a kind that is written in plain Python."""

    def __init__(self, kind: Kind[L], levels: Sequence[L]) -> None:
        super().__init__(kind, np.array([len(kind.verify(level)) for level in levels], float))
        self.levels = levels

    def level(self, row: int) -> L:
        return self.levels[row]
