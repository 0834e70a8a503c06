"""Loading the Python files that a recipe names. A recipe, like a Makefile, is trusted."""

from __future__ import annotations

import hashlib
import importlib.util
import re
import sys
import threading
import traceback
from pathlib import Path
from types import ModuleType

from ..errors import InputError, PluginError, located
from ..files import explained

_MODULE_PREFIX = "pcg_plugin_"
_LIBRARY = re.compile(r"^<|site-packages|[/\\](Lib|python3[.\d]*)[/\\]")

_loading = threading.RLock()


def load_file(path: Path) -> ModuleType:
    """The module in a file. It runs once in each process, and again if it has been edited."""
    with located(path.name), _loading:
        with explained("read it"):
            source = path.read_bytes()
        # Every process gives the module this name, so that its classes can be pickled.
        name = f"{_MODULE_PREFIX}{hashlib.blake2b(source, digest_size=8).hexdigest()}"
        if (
            name in sys.modules
            and Path(sys.modules[name].__file__ or "").resolve() == path.resolve()
        ):
            return sys.modules[name]
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None:
            raise InputError("a plug-in file must end in .py")
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            # Not the spec's loader: its bytecode cache misses an edit within the same second.
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            del sys.modules[name]
            if isinstance(error, Exception | SystemExit):
                raise PluginError(f"loading it {raised(error)}") from error
            raise
        return module


def any_loaded() -> bool:
    return any(name.startswith(_MODULE_PREFIX) for name in sys.modules)


def raised(error: BaseException) -> str:
    """A user's exception on one line: "raised KeyError: 'x' (my.py, line 4)"."""
    own, called = "", ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        here = f" ({Path(file).name}, line {line})"
        if frame.f_globals.get("__name__", "").partition(".")[0] == "pcg":
            called = ""
        elif _LIBRARY.search(file):
            called = called or here  # An installed plug-in lies among the libraries.
        else:
            own = here
    return f"raised {type(error).__name__}: {' '.join(str(error).split())}{own or called}"
