"""`pcg generate`."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import flags
from ..results import reserve_stdout

if TYPE_CHECKING:
    from pcg import Recipe

DEFAULT_PARENT = Path("levels")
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
    from pcg.core.errors import GenerationError
    from pcg.output.folder import OutputFolder, fresh_folder
    from pcg.output.writer import Saver
    from pcg.verbs.generate import Run, describe_failures

    from ..progress import Progress
    from ..summary import Summary

    if front and overrides["count"] not in (None, 1):
        raise click.UsageError("--front writes a whole front, so leave out --count")
    recipe = _recipe(source, **overrides)
    if as_json:
        reserve_stdout()
    with contextlib.ExitStack() as stack:
        run = Run(recipe, front=front)
        resolver, seed = run.resolver, run.resolver.seed
        if "seed" not in recipe.data:
            click.echo(f"seed {seed} (repeat this run with --seed {seed})", err=True)
        progress = stack.enter_context(Progress(resolver.keys.count))
        outcomes = run.outcomes(workers, progress.watch)
        path = output or fresh_folder(DEFAULT_PARENT, resolver.name)
        if output is None:
            stack.callback(_remove_if_empty, path)
        saver = Saver(resolver, stack.enter_context(OutputFolder(path, force=force)), front=front)
        saver.claim()
        summary = Summary(saver, path, seed, keep_all=as_json)
        for outcome in stack.enter_context(contextlib.closing(outcomes)):
            level = outcome.level
            try:
                files = saver.save(outcome.index, level, outcome.elites) if level else []
                summary.add(outcome, files)
            except GenerationError as error:
                summary.failures[outcome.index] = str(error)
            progress.advance()
        summary.overviews = saver.save_overviews()
    summary.print_json() if as_json else summary.print()
    if names := saver.leftovers():
        more = f" and {len(names) - _LISTED:,} more" * (len(names) > _LISTED)
        listed = ", ".join(names[:_LISTED]) + more
        click.echo(f"warning: {path} still holds files of an earlier run: {listed}", err=True)
    if summary.failures:
        raise GenerationError(describe_failures(summary.failures))


def _recipe(
    source: str,
    maximize: list[str],
    minimize: list[str],
    search: str | None,
    budget: int | None,
    formats: list[str],
    route: bool,
    require: tuple[str, ...],
    **keys: Any,
) -> Recipe:
    from pcg import Recipe

    for name in set(maximize) & set(minimize):
        raise click.UsageError(f"{name} cannot be both maximized and minimized")
    is_file = Path(source).name != source or os.path.isfile(source)  # noqa: PTH113
    recipe = Recipe.load(source) if is_file else Recipe.of(source)
    output: dict[str, Any] = {"formats": formats} if formats else {}
    if route:
        own: Any = recipe.data.get("output")
        png = own.get("png") if isinstance(own, dict) else None
        output["png"] = (png if isinstance(png, dict) else {}) | {"route": True}
    algorithm = {"algorithm": search, "budget": budget}
    return recipe.override(
        require=require or None,
        objectives=dict.fromkeys(maximize, "max") | dict.fromkeys(minimize, "min") or None,
        search=algorithm if search is not None or budget is not None else None,
        output=output or None,
        **keys,
    )


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
        folder.parent.rmdir()
