"""`@kernel`: the one way in which this package and its plug-ins compile code."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

F = TypeVar("F", bound=Callable[..., Any])


class Kernel:
    """A function that numba compiles, or loads from its cache, when it is first called.

    Declaring one does not import numba, so listing plug-ins and validating recipes stay quick.
    """

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        functools.update_wrapper(self, function)
        self.function = function
        self.allocates = allocates

    @functools.cached_property
    def dispatcher(self) -> Any:
        from .kernel_cache import Cached

        return Cached(self)

    @property
    def _numba_type_(self) -> Any:
        """How numba types a call to this kernel from another one."""
        from .kernel_cache import Callee

        return Callee.of(self)._numba_type_

    def __call__(self, *args: Any) -> Any:
        return self.dispatcher(*args)

    def __reduce__(self) -> tuple[Any, ...]:
        return Kernel, (self.function, self.allocates)


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, allocates: bool) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, *, allocates: bool = True) -> Any:
    """Compile a function with numba: serial, without the GIL, with strict floating point, cached.

    The cache notices edits to anything that the function uses, in any file. It is skipped where
    nothing is writable, and for what it cannot see into, such as a plain `@njit` helper.
    Arguments are positional. Indices are not checked, and division by zero gives infinity or 0, as
    in NumPy.

    `allocates=False` is for hot functions that neither create nor return an array. It drops
    numba's reference counting, which otherwise costs an atomic operation for every array that is
    passed or sliced, and it compiles sooner.
    """
    if function is None:
        return functools.partial(kernel, allocates=allocates)
    return cast(Any, Kernel(function, allocates))
