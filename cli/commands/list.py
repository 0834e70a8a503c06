"""`pcg list`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from .. import flags
from ..results import print_json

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
    from pcg.verbs.list import entries_of

    from .. import display

    entries = entries_of(section, kind, recipe)
    if as_json:
        print_json(entries)
        return
    columns = _COLUMNS[section]
    rows = ([_cell(entry, column) for column in columns] for entry in entries)
    display.print_table(columns, rows, numeric=False)


def _cell(entry: dict[str, Any], column: str) -> str:
    from pcg.verbs.list import option_text

    value = entry[column]
    if column == "summary" and entry.get("options"):
        options = map(option_text, entry["options"])
        return f"{value}\nOptions: {', '.join(options)}"
    if column == "name":
        return (
            f"{value}{''.join(f' ({flag})' for flag in ('default', 'costly') if entry.get(flag))}"
        )
    return "\n".join(value) if isinstance(value, list) else str(value)
