"""The errors that a user can cause, each with the exit status that the CLI gives it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .level import Level


class PcgError(Exception):
    """The base of every error that is the user's to fix. Its message says how."""

    exit_status = 2


class InputError(PcgError, ValueError):
    """A recipe, file or argument is wrong."""


class PluginError(PcgError):
    """A user's metric or other plug-in raised, timed out or gave no number."""


class GenerationError(PcgError):
    """Some levels could not be made. `levels` holds the others; `failures` maps index to cause."""

    exit_status = 1

    def __init__(
        self, message: str, levels: Sequence[Level] = (), failures: Mapping[int, str] | None = None
    ) -> None:
        super().__init__(message)
        self.levels = list(levels)
        self.failures = dict(failures or {})


class ImpossibleError(GenerationError):
    """No level can meet the recipe, so no search was run."""


class UnknownNameError(InputError):
    """What `unknown` gives. Its message ends with "; " and a hint."""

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
    error = UnknownNameError(f"unknown {what} {name!r}; {hint}")
    error.name = name
    return error


class located:
    """In a `with`, it puts a file name or a key in front of the message of any error of ours."""

    def __init__(self, place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self._place and isinstance(error, PcgError):
            error.args = (f"{self._place}: {error}",)
