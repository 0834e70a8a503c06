"""How `@kernel` compiles, and its disk cache. All use of numba's internals is in this file."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import logging
import pickle
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, codegen, compiler, runtime, serialize, typed_passes, untyped_passes

from .files import write_atomically
from .kernel import Kernel

log = logging.getLogger("pcg.compile")


def _dispatcher(kernel: Kernel, **more: bool) -> Any:
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True} | more
    return numba.njit(**options, _nrt=kernel.allocates, pipeline_class=_Compiler)(kernel.function)


def callee_dispatcher(kernel: Kernel) -> Any:
    """For calls from other kernels. It is cached inside them, and Python needs no way in."""
    dispatcher = _dispatcher(kernel, no_cpython_wrapper=True)
    typed = dispatcher.get_call_template

    def without_literals(args: Any, keywords: Any) -> Any:
        """numba would compile the kernel again for each constant that is passed to it."""
        return typed(tuple(map(numba.types.unliteral, args)), keywords)

    dispatcher.get_call_template = without_literals
    return dispatcher


def cached_dispatcher(kernel: Kernel) -> Any:
    """For calls from Python."""
    dispatcher = _dispatcher(kernel)
    # numba raises RuntimeError when it finds no writable folder, or no source file.
    with contextlib.suppress(RuntimeError):
        dispatcher._cache = _Cache(kernel)
    return dispatcher


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        library = _CalleeLibrary if state.flags.no_cpython_wrapper else _Library
        state.library = library(state.targetctx.codegen(), function.__qualname__)
        state.library.counts_references = state.flags.nrt
        state.library.enable_object_caching()
        return super().compile_extra(function)

    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        if not self.state.flags.nrt:
            needless = [typed_passes.NopythonRewrites]  # It fuses expressions that make arrays.
            if len(list(_code_objects(self.state.func_id.code))) == 1:
                needless.append(untyped_passes.InlineClosureLikes)
            pipeline.passes = [step for step in pipeline.passes if step[0] not in needless]
        return [pipeline]


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """numba optimises in three rounds. The first two serve to prune reference counts, so code
    that has none gets only the last.
    """

    counts_references: bool
    _final_module: Any

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        if self.counts_references:
            super()._optimize_functions(module)

    def _optimize_final_module(self) -> None:
        if self.counts_references:
            super()._optimize_final_module()
            return
        passes = self._codegen._module_pass_manager()
        manager, *builder = passes if isinstance(passes, tuple) else (passes,)  # numba 0.61
        manager.run(self._final_module, *builder)


class _CalleeLibrary(_Library):
    """Code that is only linked into its callers, to be optimised and assembled there.

    numba would do both for the callee alone too, and again at each level of calls above it.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        module = self._shared_module = self._final_module
        for function in module.functions:
            if not function.is_declaration and function.linkage == codegen.ll.Linkage.external:
                function.linkage = "linkonce_odr"  # Several callees of one caller may bring it.
        # All that numba asks of the assembled code is a place for the function's environment.
        places = [str(v) for v in module.global_variables if "NumbaEnv" in v.name]
        self._final_module = codegen.ll.parse_assembly("\n".join(places))
        super()._finalize_final_module()


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """One file for each compiled signature, named after everything that its code depends on.

    numba's own index misses edits to a callee in another file, and two processes that add to it
    at once can be given the same data file.
    """

    def __init__(self, kernel: Kernel) -> None:
        super().__init__(kernel.function)
        self._folder = Path(self.cache_path)
        self._name = self._impl.filename_base.split("-")[0]
        self._source = _source_digest(kernel)

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = (numba.__version__, np.__version__, self._impl.filename_base.split(".")[-1])
        target = _digest(signature, codegen.magic_tuple(), versions, numba.config.BOUNDSCHECK)
        return self._folder / f"{self._name}-{self._source}-{target}.nbc"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = pickle.loads(self._path(signature, context.codegen()).read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            log.info("compiling %s", self._name)
            return None
        # numba would load its whole compiler here, which takes longer than importing it.
        # Code that is already compiled needs only the memory runtime.
        runtime.rtsys.initialize(context)
        return self._impl.rebuild(context, stored)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not self._impl.check_cachable(compiled):
            return
        with contextlib.suppress(OSError):
            for path in self._folder.glob(f"{self._name}-*.nbc"):
                if self._source not in path.name:
                    path.unlink()
            data = serialize.dumps(self._impl.reduce(compiled))
            write_atomically(self._path(signature, compiled.codegen), data)


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def _source_digest(kernel: Kernel) -> str:
    """A digest of a kernel's code, and of every kernel and constant that it reaches."""
    reached = [kernel]
    parts = []
    for current in reached:
        own, callees = _own_digest(current)
        parts.append(own)
        reached.extend(callee for callee in callees if callee not in reached)
    return _digest(*parts)


@functools.cache
def _own_digest(kernel: Kernel) -> tuple[str, list[Kernel]]:
    function = kernel.function
    parts: list[object] = [function.__module__, function.__defaults__, kernel.allocates]
    names: list[str] = []
    for code in _code_objects(function.__code__):
        constants = [c for c in code.co_consts if not isinstance(c, types.CodeType)]
        parts += [code.co_code, code.co_names, code.co_argcount, constants]
        names += code.co_names
    values = [function.__globals__.get(name) for name in names]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    for module in [value for value in values if isinstance(value, types.ModuleType)]:
        values += [vars(module).get(name) for name in names]
    for value in values:
        if isinstance(value, np.ndarray):
            parts.append((value.dtype.str, value.shape, value.tobytes()))
        elif isinstance(value, int | float | str | tuple | np.generic):
            parts.append(value)
        elif isinstance(value, type):
            parts.append((value.__name__, getattr(value, "_fields", None)))
    return _digest(*parts), [value for value in values if isinstance(value, Kernel)]


def _code_objects(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _code_objects(constant)
