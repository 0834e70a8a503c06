"""The key under which compiled code is cached: a digest of all that numba reads to compile it.

It cannot go stale, because it takes nothing on trust. Every value that a kernel can reach is
described by its contents. If one cannot be, the kernel has no key, and is not cached.
"""

from __future__ import annotations

import dis
import enum
import hashlib
import marshal
import sys
from collections.abc import Iterator
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.dispatcher import Dispatcher

from .kernel import Kernel

_LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}
"""Their functions and classes are known by name, since their versions are part of a file's name."""
_PLAIN = (type(None), bool, int, float, complex, str, bytes, slice, range)
_ARRAYS = (np.ndarray, np.generic)


class _OpaqueError(Exception):
    pass


def key_of(value: object) -> str | None:
    """The key of a kernel, or of the numba types of its arguments."""
    try:
        parts = _Description().of_everything(value)
    except (_OpaqueError, RecursionError):
        return None
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


class _Description:
    def __init__(self) -> None:
        self._reached: dict[object, int] = {}
        """Compiled functions and modules, numbered. They may refer to each other in a circle."""
        self._words: set[str] = set()
        """Every name in the code so far. Any of them may be looked up in any module."""

    def of_everything(self, root: object) -> list[object]:
        parts = [self._of(root)]
        done: set[object] = set()
        while True:
            waiting: list[Any] = [item for item in self._reached if item not in done]
            functions = [item for item in waiting if not isinstance(item, ModuleType)]
            parts += map(self._of_compiled, functions)
            done.update(functions)
            known = len(self._reached)
            for module in waiting:
                if isinstance(module, ModuleType):
                    words = [word for word in sorted(self._words) if hasattr(module, word)]
                    parts.append([(word, self._of(getattr(module, word))) for word in words])
            if not functions and len(self._reached) == known:
                return parts

    def _of(self, value: Any) -> object:
        if type(value) in _PLAIN or isinstance(value, np.dtype):
            return value
        if isinstance(value, ModuleType) and value.__name__.partition(".")[0] in _LIBRARIES:
            return value.__name__
        if isinstance(value, Kernel | Dispatcher | ModuleType):
            return "reference", self._reached.setdefault(value, len(self._reached))
        if isinstance(value, _ARRAYS) and not value.dtype.hasobject:
            contents = hashlib.blake2b(value.tobytes()).digest()
            return type(value), value.dtype, value.shape, value.strides, contents
        if isinstance(value, tuple):
            return self._of(type(value)), list(map(self._of, value))
        if isinstance(value, enum.Enum):
            return self._of(type(value)), value.name, self._of(value.value)
        if isinstance(value, numba.types.Type):
            return type(value), self._of(value.key)
        if isinstance(value, type):
            return value, self._of_class(value)
        if _is_library_function(value):
            return getattr(value, "__module__", None), value.__name__
        raise _OpaqueError

    def _of_class(self, value: Any) -> object:
        if issubclass(value, enum.Enum):
            members = value.__members__.items()
            return value.__mro__, [(name, self._of(member.value)) for name, member in members]
        if hasattr(value, "_fields"):
            return value._fields, self._of(tuple(value._field_defaults.items()))
        if issubclass(value, BaseException) or value.__module__.partition(".")[0] in _LIBRARIES:
            return None
        raise _OpaqueError

    def _of_compiled(self, compiled: Any) -> object:
        if isinstance(compiled, Kernel):
            return compiled.allocates, self._of_function(compiled.function)
        # numba's own cache may be stale, and it gives the products of a factory clashing symbols.
        if compiled.stats.cache_path or compiled.py_func.__closure__:
            raise _OpaqueError
        declared = [] if getattr(compiled, "_can_compile", False) else compiled.nopython_signatures
        options = compiled.targetoptions, compiled.locals, declared
        return repr(options), self._of_function(compiled.py_func)

    def _of_function(self, function: Any) -> object:
        codes = list(_code_objects(function.__code__))
        names = sorted({name for code in codes for name in code.co_names})
        self._words.update(names)
        self._words.update(c for code in codes for c in code.co_consts if isinstance(c, str))
        # Version 2 of marshal gives the same bytes in every process.
        placeless = function.__code__.replace(co_filename="", co_firstlineno=1)
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        defaults = function.__defaults__, tuple((function.__kwdefaults__ or {}).items())
        parts = [function.__module__, marshal.dumps(placeless, 2), self._of((cells, defaults))]
        for name in filter(function.__globals__.__contains__, names):
            try:
                parts.append((name, self._of(function.__globals__[name])))
            except _OpaqueError:
                if name in _globals_read_by(codes):  # Otherwise, an attribute has the same name.
                    raise
        return parts


def _is_library_function(value: Any) -> bool:
    module = getattr(value, "__module__", None) or ""
    is_named = callable(value) and hasattr(value, "__name__")
    is_wrapper = type(value).__module__.startswith("numba")  # As `@vectorize` makes.
    if isinstance(value, np.ufunc):
        return getattr(np, value.__name__, None) is value
    return is_named and not is_wrapper and module.partition(".")[0] in _LIBRARIES


def _globals_read_by(codes: list[CodeType]) -> set[str]:
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)
