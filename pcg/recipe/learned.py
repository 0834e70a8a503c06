"""A learned metric, such as a designer's taste. Its file is data: a curve for each other metric."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from ..core.errors import InputError, located
from ..core.files import explained, write_atomically
from ..core.goals import Number
from ..core.validation import Table, convert
from ..formats.json import read_json

VERSION = 1

Curve = Annotated[list[tuple[Number, Number]], msgspec.Meta(min_length=2, max_length=1_000)]


class _File(Table, kw_only=True):
    format: Literal["pcg-model"]
    version: int
    summary: str = ""
    base: Number = 0.0
    curves: Annotated[dict[str, Curve], msgspec.Meta(min_length=1, max_length=1_000)]


@dataclass(frozen=True)
class Model:
    """`base`, plus a score for each metric that is read off its curve."""

    curves: Mapping[str, Curve]
    """(value, score) points in rising order of value. Beyond its ends, a curve is flat."""
    summary: str = ""
    base: float = 0.0

    @property
    def inputs(self) -> list[str]:
        return list(self.curves)

    def __call__(self, metrics: Any) -> Any:
        """The score of a level's metrics, or of a batch's."""
        curves = self.curves.items()
        return self.base + sum(np.interp(metrics[n], *np.transpose(c)) for n, c in curves)

    def text(self) -> str:
        head = {"format": "pcg-model", "version": VERSION, "summary": self.summary}
        lines = [f"  {json.dumps(k)}: {json.dumps(v)},\n" for k, v in head.items()]
        curves = ",\n".join(f"    {json.dumps(n)}: {json.dumps(c)}" for n, c in self.curves.items())
        return f'{{\n{"".join(lines)}  "base": {self.base},\n  "curves": {{\n{curves}\n  }}\n}}\n'

    def save(self, path: str | PathLike[str]) -> None:
        with located(path), explained("write it"):
            write_atomically(Path(path), self.text().encode())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Model:
        with located(Path(path).name):
            data = read_json(Path(path))
            if not isinstance(data, dict) or data.get("format") != "pcg-model":
                raise InputError('it is not a saved model: its "format" is not "pcg-model"')
            if (version := convert(data.get("version"), int, "version")) != VERSION:
                raise InputError(f"it has version {version}, not {VERSION}", "upgrade pcg")
            file = convert(data, _File)
            for name, curve in file.curves.items():
                if any(left[0] >= right[0] for left, right in pairwise(curve)):
                    raise InputError(
                        "put its points in rising order of value", place=f"curves.{name}"
                    )
        return cls(file.curves, file.summary, file.base)
