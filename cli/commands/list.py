"""`pcg list`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from .. import flags
from ..results import print_json, reserve_stdout

_COLUMNS = {
    "generators": ("name", "summary"),
    "metrics": ("kind", "name", "unit", "summary"),
    "searches": ("name", "summary"),
    "formats": ("name", "suffix", "reads", "writes", "summary"),
    "agents": ("kind", "name", "summary"),
}


@click.command("list", short_help="List generators, metrics, searches, formats or agents.")
@click.argument("section", type=click.Choice(tuple(_COLUMNS)))
@click.argument("kind", required=False)
@click.option("--recipe", type=flags.PATH, metavar="RECIPE.toml", help="Add its plug-ins.")
@flags.as_json
def command(section: str, kind: str | None, recipe: Path | None, as_json: bool) -> None:
    """List what a recipe can name, with options and their defaults; for one KIND if it is given."""
    from pcg import Recipe
    from pcg.core.registry import Registry
    from pcg.recipe.resolver import Resolver
    from pcg.verbs import list as catalogue

    from .. import display

    if as_json:
        reserve_stdout()
    registry = Resolver(Recipe.load(recipe)).registry if recipe else Registry()
    entries = catalogue.SECTIONS[section](registry)
    if kind:
        registry.kind(kind)
        entries = [entry for entry in entries if kind in _kinds_of(entry, kind)]
    if as_json:
        print_json(entries)
        return
    columns = _COLUMNS[section]
    rows = ([_cell(entry, column) for column in columns] for entry in entries)
    display.print_table(columns, rows, numeric=False)


def _kinds_of(entry: dict[str, Any], any_kind: str) -> list[str]:
    return (
        [*entry["reads"], *entry["writes"]] if "reads" in entry else [entry.get("kind", any_kind)]
    )


def _cell(entry: dict[str, Any], column: str) -> str:
    from pcg.recipe.toml_text import inline

    value = entry[column]
    if column == "summary" and entry.get("options"):
        options = (
            o["name"] + ("" if o["default"] is None else f"={inline(o['default'])}")
            for o in entry["options"]
        )
        return f"{value}\nOptions: {', '.join(options)}"
    if column == "name":
        return (
            f"{value}{''.join(f' ({flag})' for flag in ('default', 'costly') if entry.get(flag))}"
        )
    return "\n".join(value) if isinstance(value, list) else str(value)
