"""Tables with named fields: `rooms[n].width` in a kernel, and `rooms["width"]` in NumPy."""

from __future__ import annotations

import collections
import functools
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...core.arrays import Array, BoolArray, IntArray
from ...core.kernel import kernel

Records: TypeAlias = Array
Record: TypeAlias = Any
"""One row. It points into its table, so writing a field changes the table."""

int64: Any = np.int64
"""Kernels widen the numbers that they pass on, or numba compiles the callee for each width."""


def record_type(fields: str, of: type = np.int64) -> np.dtype[Any]:
    return np.dtype([(name, of) for name in fields.split()], align=True)


def as_tuples(records: Records) -> list[Any]:
    """A copy as named tuples, which plain Python reads much faster than it does records."""
    return list(map(_tuple_type(records.dtype.names)._make, records.tolist()))


@functools.cache
def _tuple_type(fields: tuple[str, ...]) -> Any:
    return collections.namedtuple("Row", fields)


@kernel(allocates=False)
def group_of(nodes: Records, node: int) -> int:
    """The find of union-find, for records whose `group` leads to the one that stands for them."""
    while nodes[node].group != node:
        nodes[node].group = nodes[nodes[node].group].group
        node = nodes[node].group
    return node


class Lists(NamedTuple):
    """A list of records for each dungeon of a batch: dungeon `i` has `rows[i, : counts[i]]`."""

    rows: Records
    counts: IntArray

    @classmethod
    def empty(cls, dungeons: int, most: int, type: np.dtype[Any]) -> Lists:
        return cls(np.zeros((dungeons, most), type), np.zeros(dungeons, np.int64))

    def of(self, dungeon: int) -> Records:
        return self.rows[dungeon, : self.counts[dungeon]]

    def in_use(self) -> BoolArray:
        return np.arange(self.rows.shape[1]) < self.counts[:, None]

    def narrowed(self, type: np.dtype[Any]) -> Lists:
        """A copy with only the first fields, which must be those of `type`."""
        raw = self.rows.view(np.uint8).reshape(*self.rows.shape, -1)
        return Lists(raw[:, :, : type.itemsize].copy().view(type)[:, :, 0], self.counts)

    def take(self, dungeons: IntArray, axis: int) -> Lists:
        return Lists(self.rows.take(dungeons, axis), self.counts.take(dungeons, axis))
