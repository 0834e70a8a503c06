"""How `@kernel` compiles, and its cache on disk.

numba's own cache misses edits to anything outside a function's file, and two processes that add
to its index at once can be given the same data file. Ours has no index: each compiled signature
is one file, named after all that it was compiled from.
"""

from __future__ import annotations

import contextlib
import logging
import os
import pickle
import sys
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, compiler_lock, registry, runtime, serialize

from .. import __version__
from .files import write_atomically
from .kernel import Kernel
from .kernel_key import key_of

log = logging.getLogger("pcg.compile")

_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_MOST_FILES = 200
"""Of one kernel, whose factory may make many. Beyond it, the oldest are deleted."""
_callees: dict[object, Callee] = {}


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    """numba's own, without two slow passes where they have nothing to do."""

    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        if not self.state.flags.nrt:
            needless = ["NopythonRewrites"]  # It fuses expressions that make arrays.
            if not any(isinstance(c, CodeType) for c in self.state.func_id.code.co_consts):
                needless.append("InlineClosureLikes")
            pipeline.passes = [p for p in pipeline.passes if p[0].__name__ not in needless]
        return [pipeline]


class _Dispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    def __init__(self, kernel: Kernel, key: str | None, **options: bool) -> None:
        own: Any = kernel.function
        function = FunctionType(
            own.__code__, own.__globals__, None, own.__defaults__, own.__closure__
        )
        function.__module__, function.__kwdefaults__ = own.__module__, own.__kwdefaults__
        # Symbols are named after it. Without the key, two from one factory could share theirs.
        function.__qualname__ = f"{key}.{own.__qualname__}" if key else own.__qualname__
        target = _OPTIONS | options | {"_nrt": kernel.allocates}
        super().__init__(function, targetoptions=target, pipeline_class=_Compiler)


class Callee(_Dispatcher):
    """A kernel as other kernels call it. Its code is cached inside theirs."""

    @classmethod
    def of(cls, kernel: Kernel) -> Callee:
        """A new one once a global has changed, so that a caller's code always matches its key."""
        key = key_of(kernel)
        if (key or kernel) not in _callees:
            _callees[key or kernel] = cls(kernel, key, no_cpython_wrapper=True)
        return _callees[key or kernel]

    def get_call_template(self, args: Any, keywords: Any) -> Any:
        """numba would compile the kernel again for each constant that is passed to it."""
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), keywords)


class Cached(_Dispatcher):
    """A kernel as Python calls it."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.key = kernel, key_of(kernel)
        super().__init__(kernel, self.key)
        self.storage: Any = None
        with contextlib.suppress(RuntimeError):  # There is no writable folder, or no source file.
            self.storage = caching.CompileResultCacheImpl(kernel.function)

    def compile(self, signature: Any) -> Any:
        with compiler_lock.global_compiler_lock:
            path = self._path(signature)
            if signature in self.overloads or (path and self._load(path)):
                return super().compile(signature)
            log.info("compiling %s", self.kernel.function.__qualname__)
            entry_point = super().compile(signature)
            if path and key_of(self.kernel) == self.key:
                self._save(path, self.overloads[signature])
            return entry_point

    def _path(self, signature: Any) -> Path | None:
        versions = sys.version, __version__, numba.__version__, llvmlite.__version__, np.__version__
        settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
        machine = self.targetctx.codegen().magic_tuple(), numba.config.BOUNDSCHECK
        target = key_of((signature, repr((versions, settings, machine, _OPTIONS))))
        if not (self.storage and self.key and target):
            return None
        source = Path(self.py_func.__code__.co_filename)
        name = f"{source.stem}.{self.py_func.__name__.strip('<>')}.{self.key}{target}.nbc"
        return Path(self.storage.locator.get_cache_path(), name)

    def _load(self, path: Path) -> bool:
        try:
            stored = pickle.loads(path.read_bytes())
        except Exception:  # A damaged pickle can raise anything.
            return False
        # numba would load its whole compiler here, which takes longer than importing it.
        # Code that is already compiled needs only the memory runtime.
        runtime.rtsys.initialize(self.targetctx)
        self.add_overload(self.storage.rebuild(self.targetctx, stored))
        return True

    def _save(self, path: Path, compiled: Any) -> None:
        if not self.storage.check_cachable(compiled):
            return
        with contextlib.suppress(OSError):
            write_atomically(path, serialize.dumps(self.storage.reduce(compiled)))
            prefix = path.name.rsplit(".", 2)[0] + "."
            kin = [file for file in path.parent.iterdir() if file.name.startswith(prefix)]
            for file in sorted(kin, key=os.path.getmtime)[:-_MOST_FILES]:
                file.unlink()
