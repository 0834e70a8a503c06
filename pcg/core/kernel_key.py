"""The key under which compiled code is cached: a digest of all that numba reads to compile it.

Only the versions of Python, NumPy and numba are taken on trust. Every other value that a kernel can
reach is described by its contents. If one cannot be, the kernel has no key, and is not cached. That
goes for a plain `@njit` function too, which may have been compiled when its globals were others.
"""

from __future__ import annotations

import dis
import enum
import functools
import hashlib
import logging
import marshal
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.typing.templates import builtin_registry

from .kernel import Kernel

_PLAIN = (type(None), bool, int, float, complex, str, bytes, slice, range)
_ARRAYS = (np.ndarray, np.generic)


class _OpaqueError(Exception):
    pass


def key_of(value: object) -> str | None:
    """The key of a kernel, or of the numba types of its arguments."""
    try:
        parts = _Description().of_everything(value)
    except (_OpaqueError, RecursionError) as error:
        logging.getLogger("pcg.cache").debug("%s is not cached, because of %s", value, error)
        return None
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


class _Description:
    def __init__(self) -> None:
        self._reached: dict[object, int] = {}
        """Kernels and modules, numbered. They may refer to each other in a circle."""
        self._words: set[str] = set()
        """Every name in the code so far. Any of them may be looked up in any module."""

    def of_everything(self, root: object) -> list[object]:
        parts = [self._of(root)]
        done: set[object] = set()
        while True:
            waiting: list[Any] = [item for item in self._reached if item not in done]
            functions = [item for item in waiting if isinstance(item, Kernel)]
            parts += map(self._of_kernel, functions)
            done.update(functions)
            known = len(self._reached)
            for module in waiting:
                if isinstance(module, ModuleType):
                    words = [word for word in sorted(self._words) if hasattr(module, word)]
                    parts.append([(word, self._of(getattr(module, word))) for word in words])
            if not functions and len(self._reached) == known:
                return parts

    def _of(self, value: Any) -> object:
        if isinstance(value, str):
            self._words.add(value)  # For `getattr`.
        if type(value) in _PLAIN or isinstance(value, np.dtype):
            return value
        if isinstance(value, ModuleType) and _is_library(value.__name__):
            return value.__name__
        if isinstance(value, Kernel | ModuleType):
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
        raise _OpaqueError(value)

    def _of_class(self, value: Any) -> object:
        if _is_library(value.__module__):
            return None
        # A class that cannot be imported would be stored with the code, and come back as it was.
        home = None if value.__module__ == "__main__" else sys.modules.get(value.__module__)
        if not hasattr(home, value.__qualname__):
            raise _OpaqueError(value)
        if issubclass(value, enum.Enum):
            members = value.__members__.items()
            return value.__mro__, [(name, self._of(member.value)) for name, member in members]
        if hasattr(value, "_fields"):
            return value._fields, self._of(tuple(value._field_defaults.items()))
        if issubclass(value, BaseException):
            return None
        raise _OpaqueError(value)

    def _of_kernel(self, kernel: Any) -> object:
        function = kernel.function
        if not function.__module__.startswith("pcg.") and (overload := _foreign_overload()):
            raise _OpaqueError(overload)
        codes = list(_code_objects(function.__code__))
        names = sorted({name for code in codes for name in code.co_names})
        self._words.update(names)
        self._words.update(c for code in codes for c in code.co_consts if isinstance(c, str))
        # Version 2 of marshal gives the same bytes in every process.
        placeless = function.__code__.replace(co_filename="", co_firstlineno=1)
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        defaults = function.__defaults__, tuple((function.__kwdefaults__ or {}).items())
        parts = [marshal.dumps(placeless, 2), self._of((kernel.allocates, cells, defaults))]
        for name in filter(function.__globals__.__contains__, names):
            try:
                parts.append((name, self._of(function.__globals__[name])))
            except _OpaqueError:
                if name in _globals_read_by(codes):  # Otherwise, an attribute has the same name.
                    raise
        return function.__module__, parts


@functools.cache
def _is_library(module: str) -> bool:
    """By its place as well as its name: a user's file may be called wave.py or turtle.py."""
    top = module.partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None)
    is_standard = not file or Path(file).is_relative_to(sysconfig.get_path("stdlib"))
    return top in ("numba", "numpy") or (top in sys.stdlib_module_names and is_standard)


def _foreign_overload() -> object:
    """An `@overload` from outside numba, which may change what any operator or method means."""
    templates = (*builtin_registry.functions, *builtin_registry.attributes)
    overloads = filter(None, (getattr(each, "_overload_func", None) for each in templates))
    # Those that numba makes with `exec` have no module.
    return next((f for f in overloads if f.__module__ and not _is_library(f.__module__)), None)


def _is_library_function(value: Any) -> bool:
    module = getattr(value, "__module__", None) or ""
    is_named = callable(value) and hasattr(value, "__name__")
    is_wrapper = type(value).__module__.startswith("numba")  # As `@vectorize` makes.
    if isinstance(value, np.ufunc):
        return getattr(np, value.__name__, None) is value
    return is_named and not is_wrapper and _is_library(module)


def _globals_read_by(codes: list[CodeType]) -> set[str]:
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)
