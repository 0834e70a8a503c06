"""Flags that several commands share, and the types of their values."""

from __future__ import annotations

import re
from pathlib import Path

import click

from .results import reserve_stdout

PATH = click.Path(path_type=Path, readable=False)
_MEANING = r"([^=,]+|[=,])=([\w-]+)"


def parse_size(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", text)  # noqa: RUF001
    if not match:
        raise click.BadParameter(f"expected WIDTHxHEIGHT, such as 41x31; got {text!r}")
    return [int(match[1]), int(match[2])]


def parse_names(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    """Names from a flag that may be repeated, or hold several with commas between."""
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def parse_legend(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    legend: dict[str, str] = {}
    for text in texts:
        if not re.fullmatch(f"{_MEANING}(,{_MEANING})*", text):
            raise click.BadParameter(f"expected GLYPH=MEANING, such as X=exit; got {text!r}")
        legend.update(re.findall(f"{_MEANING},?", text))
    return legend


def _json_only(_: click.Context, __: click.Parameter, as_json: bool) -> bool:
    if as_json:
        reserve_stdout()
    return as_json


require = click.option(
    "--require",
    multiple=True,
    metavar="EXPR",
    help="A requirement: path_length=150, 'dead_ends<=9' or path_length=120..160. Repeatable.",
)
recipe = click.option(
    "--recipe", type=PATH, metavar="RECIPE.toml", help="Take requirements and settings from it."
)
legend = click.option(
    "--legend",
    multiple=True,
    callback=parse_legend,
    metavar="GLYPH=MEANING",
    help="What a glyph, or an editor's tile, layer or object, is, such as X=exit. Repeatable.",
)
formats = click.option(
    "--format",
    "formats",
    multiple=True,
    callback=parse_names,
    metavar="NAME,...",
    help="See: pcg list formats.",
)
workers = click.option(
    "--workers", type=click.IntRange(1, 256), metavar="N", help="Processes. Default: all that help."
)
force = click.option("--force", is_flag=True, help="Replace files that a person made or edited.")
as_json = click.option(
    "--json", "as_json", is_flag=True, callback=_json_only, help="Print the result as JSON."
)
