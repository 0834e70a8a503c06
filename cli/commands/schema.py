"""`pcg schema`."""

from __future__ import annotations

from pathlib import Path

import click

from .. import flags
from ..results import print_json, reserve_stdout


@click.command("schema", short_help="Print the JSON Schema of recipes or of level files.")
@click.argument("subject", type=click.Choice(("recipe", "level")))
@click.option("--recipe", type=flags.PATH, metavar="RECIPE.toml", help="Add its plug-ins.")
def command(subject: str, recipe: Path | None) -> None:
    """Print a JSON Schema, for an editor to complete recipes with, or a game to validate levels."""
    from pcg.verbs.check import Checker
    from pcg.verbs.schema import level_schema, recipe_schema

    reserve_stdout()
    describe = recipe_schema if subject == "recipe" else level_schema
    print_json(describe(Checker(recipe).registry))
