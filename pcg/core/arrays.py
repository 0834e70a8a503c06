"""Names for the arrays that kernels pass around. They document; numba checks the real types."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
BoolArray: TypeAlias = NDArray[Any]
ByteArray: TypeAlias = NDArray[Any]
IntArray: TypeAlias = NDArray[Any]
FloatArray: TypeAlias = NDArray[Any]

Point: TypeAlias = tuple[int, int]
"""A tile, as (x, y)."""
