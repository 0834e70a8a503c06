"""Values as a designer types them in a recipe: on one line, with tables inline."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping

_WIDTH = 100


def inline(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(entry(k, v) for k, v in value.items() if v is not None)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, float):  # Without the noise of arithmetic, as in 0.2 * 14.
        return repr(float(f"{value:.15g}"))
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def entry(key: str, value: object) -> str:
    return f"{_key(key)} = {inline(value)}"


def document(recipe: Mapping[str, object]) -> str:
    """A whole recipe: its plain keys, and then a section for each table."""
    tables = {key: value for key, value in recipe.items() if isinstance(value, Mapping)}
    lines = [_spread(key, value) for key, value in recipe.items() if key not in tables]
    for name, table in tables.items():
        lines += ["", f"[{_key(name)}]", *(_spread(key, value) for key, value in table.items())]
    return "\n".join(lines) + "\n"


def _spread(key: str, value: object) -> str:
    """A long list, such as the rows of a sketch, gets a line for each item."""
    line = entry(key, value)
    if len(line) <= _WIDTH or not isinstance(value, list | tuple):
        return line
    return "".join([f"{_key(key)} = [\n", *(f"    {inline(item)},\n" for item in value), "]"])


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline(key)
