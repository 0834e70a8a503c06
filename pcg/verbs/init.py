"""The commented recipe that `pcg init` prints, made from the plug-ins' own declarations."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from ..core.validation import Table
from ..recipe.recipe import Recipe
from ..recipe.resolver import Resolver
from ..recipe.toml_text import entry
from .list import options_of

__all__ = ["starter_recipe"]

_COMMENT_COLUMN, _WIDTH = 34, 100
_IN_ASCII = str.maketrans({"÷": "/", "°": " degrees", "²": "^2", "±": "+/-"})


def starter_recipe(generator: str) -> str:
    """It is all ASCII, which no shell's code page can spoil on the way into a file."""
    resolver = Resolver(Recipe(generator, seed=1))
    kind, registry, setup = resolver.kind, resolver.registry, resolver.setup(0)
    siblings = [g.name for g in registry.generators() if g.name.startswith(f"{kind.name}.")]
    searches = [
        s.name for s in registry.searches() if isinstance(setup.generator.genome, s.genomes)
    ]
    formats = [format.name for format in registry.formats() if kind.is_among(format.writes)]
    style = {k: v for k, v in setup.generator.style().items() if k not in kind.example_require}

    def goals(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
        for name, value in table.items():
            yield _line(prefix + entry(name, value), setup.metrics[name].summary.rstrip("."))

    lines = [
        "# Save this as NAME.toml, and run: pcg generate NAME.toml",
        "",
        _line(entry("generator", generator), ", ".join(siblings)),
        *([entry("size", setup.brief.size)] if any(setup.brief.size) else []),
        _line("seed = 1", "Leave it out for new levels every time"),
        "count = 4",
        *_declared(kind.Settings),
        "",
        _line("[options]", "The generator's own"),
        *_declared(setup.generator.Options),
        "",
        _line("[require]", f"Hard. See: pcg list metrics {kind.name}"),
        *goals(kind.example_require),
        "",
        '# Soft: "max", "min" or { target = 20 }. Any below are the default style, which gets',
        "# a few thousand evaluations. Your own replace them, and an empty table turns them off.",
        "# [objectives]",
        *goals(style, "# "),
        "",
        _line("# [metrics]", "Your own, usable above like any other"),
        '# mine = { python = "my_metrics.py:mine" }',
        "",
        "[search]",
        _line(entry("algorithm", setup.search.name), ", ".join(searches)),
        _line(entry("budget", setup.budget), "Evaluations for each level, at most"),
        "",
        "[output]",
        _line(entry("formats", kind.default_formats), ", ".join(formats)),
    ]
    return re.sub(r"[^\x00-\x7f]", _escaped, "\n".join(lines)) + "\n"


def _escaped(found: re.Match[str]) -> str:
    """A character as a TOML string may spell it."""
    code = ord(found[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _declared(table: type[Table]) -> Iterator[str]:
    for option in options_of(table):
        default = option["default"]
        text = f"{option['name']} = ..." if default is None else entry(option["name"], default)
        yield _line(f"# {text}", option["summary"])


def _line(text: str, comment: str) -> str:
    """The comment goes beside the text if it fits there, and otherwise above it."""
    comment = comment.translate(_IN_ASCII)
    beside = f"{text:{_COMMENT_COLUMN - 1}} # {comment}" if comment else text
    if len(beside) <= _WIDTH:
        return beside
    return "\n".join([*(f"# {line}" for line in textwrap.wrap(comment, _WIDTH - 2)), text])
