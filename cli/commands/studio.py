"""`pcg studio`."""

from __future__ import annotations

import importlib.util
from pathlib import Path

import click

from .. import flags

DEFAULT_KIND = "dungeon"


@click.command("studio", short_help="Breed levels by eye and by play, in a browser.")
@click.argument("source", metavar="[GENERATOR|RECIPE.toml]", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642, or any that is free."
)
@click.option("--db", type=flags.PATH, metavar="FILE", help="Your work. Default: NAME.studio.db.")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def command(source: str | None, port: int | None, db: Path | None, no_browser: bool) -> None:
    """Start a server on this machine, and open its page. Ctrl-C stops it.

    Every pick is saved as it is made, so the same command carries on where you left off. Games can
    ask the same server for levels over HTTP. With no recipe, it breeds dungeons.
    """
    from pcg import InputError, Recipe

    if not all(importlib.util.find_spec(name) for name in ("starlette", "uvicorn")):
        raise InputError("the studio needs its extra: pip install 'pcg-toolkit[studio]'")
    from pcg.verbs.studio import Project, Store, stored_kind

    from ..studio.server import listen, serve

    recipe = Recipe.of(source) if source else Recipe((db and stored_kind(db)) or DEFAULT_KIND)
    project = Project(recipe)
    with listen(port) as listener:
        store = Store(db or Path(f"{project.name}.studio.db"), project)
        serve(store, listener, browse=not no_browser)
