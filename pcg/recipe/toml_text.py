"""Values as a designer types them in a recipe: on one line, with tables inline."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping


def inline(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(entry(k, v) for k, v in value.items() if v is not None)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def entry(key: str, value: object) -> str:
    return f"{key if re.fullmatch(r'[A-Za-z0-9_-]+', key) else inline(key)} = {inline(value)}"
