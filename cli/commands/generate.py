"""`pcg generate`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import click

import pcg

from .. import flags

_LISTED = 6


@click.command("generate", short_help="Search for levels that meet a recipe.")
@click.argument("source", metavar="GENERATOR|RECIPE.toml")
@click.option("--seed", type=int, metavar="N", help="Default: drawn, printed and recorded.")
@click.option("--count", type=int, metavar="N", help="How many levels. No two are the same.")
@click.option("--size", callback=flags.parse_size, metavar="WxH", help="Outer wall included.")
@flags.require
@click.option("--maximize", multiple=True, callback=flags.parse_names, metavar="METRIC")
@click.option("--minimize", multiple=True, callback=flags.parse_names, metavar="METRIC")
@click.option("--search", metavar="NAME", help="See: pcg list searches.")
@click.option("--budget", type=int, metavar="EVALUATIONS", help="For each level.")
@click.option("--front", is_flag=True, help="Write one search's Pareto front, and a plot of it.")
@flags.formats
@click.option("--route", is_flag=True, help="Draw the route in pictures.")
@flags.workers
@click.option("-o", "--output", type=flags.PATH, metavar="DIR", help="Default: levels/NAME-N.")
@flags.force
@flags.as_json
def command(
    source: str,
    front: bool,
    workers: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
    **overrides: Any,
) -> None:
    """Search for levels that meet a recipe, verify them, and write them to a folder.

    GENERATOR is a kind, such as maze, or one of `pcg list generators`. Flags override a recipe key
    by key, except that --maximize and --minimize replace all of its objectives.
    """
    from pcg.verbs.generate import FolderRun, describe_failures

    from ..progress import Progress
    from ..summary import Summary

    if front and overrides["count"] not in (None, 1):
        raise click.UsageError("--front writes a whole front, so leave out --count")
    recipe = _recipe(source, overrides)
    summary = Summary(keep_all=as_json)
    run = FolderRun(recipe, summary.add, front=front)
    if "seed" not in recipe.data:
        click.echo(f"seed {run.seed} (repeat this run with --seed {run.seed})", err=True)
    run.into(output, workers, Progress, force=force)
    if as_json:
        summary.print_json(run)
    else:
        summary.print(run)
    if names := run.leftovers():
        listed = ", ".join(names[:_LISTED])
        if len(names) > _LISTED:
            listed += f" and {len(names) - _LISTED:,} more"
        warning = f"warning: {run.folder.path} still holds files of an earlier run: {listed}"
        click.echo(warning, err=True)
    if run.failures:
        raise pcg.GenerationError(describe_failures(run.failures))


def _recipe(source: str, overrides: dict[str, Any]) -> pcg.Recipe:
    """Load the recipe that a file or a generator's name gives, with the flags laid over it."""
    if both := [name for name in overrides["maximize"] if name in overrides["minimize"]]:
        raise click.UsageError(f"{both[0]} cannot be both maximized and minimized")
    is_file = Path(source).name != source or os.path.isfile(source)  # noqa: PTH113
    recipe = pcg.Recipe.load(source) if is_file else pcg.Recipe.of(source)
    output: dict[str, Any] = {"formats": overrides["formats"]} if overrides["formats"] else {}
    if overrides["route"]:
        output["route"] = True
    goals = dict.fromkeys(overrides["maximize"], "max") | dict.fromkeys(
        overrides["minimize"], "min"
    )
    search = {"algorithm": overrides["search"], "budget": overrides["budget"]}
    return recipe.override(
        **{key: overrides[key] for key in ("seed", "count", "size")},
        require=overrides["require"] or None,
        objectives=goals or None,
        search={key: value for key, value in search.items() if value is not None} or None,
        output=output or None,
    )
