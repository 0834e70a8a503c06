"""`pcg init`."""

from __future__ import annotations

import click


@click.command("init", short_help="Print a commented recipe to start from.")
@click.argument("kind")
def command(kind: str) -> None:
    """Print a commented recipe for a KIND, or for one of its generators.

    \b
    pcg init maze > my-maze.toml
    pcg generate my-maze.toml
    """
    from pcg.verbs.init import starter_recipe

    click.echo(starter_recipe(kind), nl=False)
