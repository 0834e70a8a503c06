"""What every class of plug-in has in common."""

from __future__ import annotations

import inspect
from typing import ClassVar

from .validation import Table

ANY_KIND = "*"


class Plugin:
    """A class that sets `name` is found by it. Its docstring's first paragraph describes it."""

    name: ClassVar[str]
    Options: ClassVar[type[Table]] = Table

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if not issubclass(cls.Options, Table):
            raise TypeError(f"{cls.__name__}.Options must be a subclass of pcg.Table")


def first_paragraph(documented: object) -> str:
    return " ".join(inspect.cleandoc(documented.__doc__ or "").split("\n\n")[0].split())
