"""The errors that a user can cause, each with the exit status that the CLI gives it."""

from __future__ import annotations

import difflib
import re
import traceback
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

_LIBRARY = re.compile(r"^<|site-packages|[/\\](Lib|python3[.\d]*)[/\\]")


class PcgError(Exception):
    """The base of every error that is the user's to fix. It reads "place: cause; hint"."""

    exit_status = 2

    def __init__(self, cause: str, hint: str = "", *, place: object = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.hint = hint
        """What to change. It is empty where the cause says that."""
        self.places = [str(place)] if place else []
        """From the outside in, such as a file, a table and a key. `located` adds to them."""

    @property
    def place(self) -> str:
        return ": ".join(self.places)

    def inside(self, place: object) -> str:
        """The message, for a reader who knows already that it is about `place`."""
        known = self.places.index(str(place)) + 1 if str(place) in self.places else 0
        message = ": ".join([*self.places[known:], self.cause])
        return f"{message}; {self.hint}" if self.hint else message

    def __str__(self) -> str:
        return self.inside("")


class InputError(PcgError, ValueError):
    """A recipe, file or argument is wrong."""


class PluginError(PcgError):
    """A user's metric or other plug-in raised, timed out or gave no number."""


class GenerationError(PcgError):
    """Some levels could not be made. `levels` holds the others; `failures` maps index to cause."""

    exit_status = 1

    def __init__(
        self,
        cause: str,
        hint: str = "",
        *,
        place: object = "",
        levels: Sequence[Any] = (),
        failures: Mapping[int, str] | None = None,
    ) -> None:
        super().__init__(cause, hint, place=place)
        self.levels = list(levels)
        self.failures = dict(failures or {})


class ImpossibleError(GenerationError):
    """No level can meet the recipe, so no search was run."""


class UnknownNameError(InputError):
    """What `unknown` gives."""

    name: object = None


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = sorted(set(known))
    word = str(name).lower()
    in_full = [full for full in names if full.endswith(f".{word}")]
    if nearest := in_full or difflib.get_close_matches(word, names, n=1):
        hint = f"did you mean {' or '.join(map(repr, nearest))}?"
    else:
        hint = f"choose from {', '.join(names)}" if names else "there are none to choose from"
    error = UnknownNameError(f"unknown {what} {name!r}", hint)
    error.name = name
    return error


class located:
    """In a `with`, it adds a file name or a key to the place of any error of ours."""

    def __init__(self, place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self._place and isinstance(error, PcgError):
            error.places.insert(0, str(self._place))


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
