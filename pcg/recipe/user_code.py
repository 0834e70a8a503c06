"""Loading the Python files that a recipe names. A recipe, like a Makefile, is trusted."""

from __future__ import annotations

import builtins
import hashlib
import importlib.util
import os
import re
import sys
import threading
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ..core.errors import InputError, PluginError, located, raised
from ..core.files import read_bytes

_MODULE_PREFIX = "pcg_plugin_"
_IMPORT = re.compile(r"\b(?:from|import)[ \t]+(\w+(?:(?: +as +\w+)? *, *\w+)*)")

_loading = threading.RLock()


def load_file(path: Path) -> ModuleType:
    """The module in a file. It runs once in each process, and again after an edit to it or to a
    file that it imports from beside it.
    """
    with located(path.name), _loading:
        sources = _sources(path)
        # Every process gives the module this name, so that its classes can be pickled.
        digest = hashlib.blake2b(repr([path.name, *sources.values()]).encode(), digest_size=8)
        name = f"{_MODULE_PREFIX}{digest.hexdigest()}"
        loaded = sys.modules.get(name)
        if loaded and Path(loaded.__file__ or "").resolve() == path.resolve():
            return loaded
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None:
            raise InputError("a plug-in file must end in .py")
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        beside = {file.stem: file for file in sources if file != path}
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": partial(_import, beside)}
        try:
            # Not the spec's loader: its bytecode cache misses an edit within the same second.
            exec(compile(sources[path], path, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            del sys.modules[name]
            if isinstance(error, Exception | SystemExit) and not isinstance(error, PluginError):
                raise PluginError(f"loading it {raised(error)}") from error
            raise
        return module


def neighbours(path: Path, source: bytes) -> list[Path]:
    """The Python files beside one that its import statements name."""
    names = re.findall(r"\w+", " ".join(_IMPORT.findall(source.decode(errors="replace"))))
    files = (path.with_name(f"{name}.py") for name in dict.fromkeys(names))
    return list(filter(os.path.isfile, files))


def _sources(path: Path) -> dict[Path, bytes]:
    """A file, and the neighbours that it leads to."""
    sources, waiting = {}, [path]
    for file in waiting:
        if file not in sources:
            sources[file] = read_bytes(file)
            waiting += neighbours(file, sources[file])
    return sources


def _import(beside: dict[str, Path], name: str, *args: Any, **keywords: Any) -> ModuleType:
    """With their folders on `sys.path`, two recipes could not each have a `helpers.py`, and a
    file that is both a plug-in and imported would define its classes twice.
    """
    return load_file(beside[name]) if name in beside else __import__(name, *args, **keywords)


def plugin_error(error: Exception) -> PluginError | None:
    """An unexpected error as the fault of a plug-in file, if any has been loaded.

    Any hook of a user's plug-in can raise, or return what makes our code raise later.
    """
    if not any(name.startswith(_MODULE_PREFIX) for name in sys.modules):
        return None
    cause = f"a plug-in, or what it returned, {raised(error)}"
    return PluginError(cause, "PCG_TRACEBACK=1 shows more")
