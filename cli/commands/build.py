"""`pcg build`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .. import flags
from ..results import print_json

if TYPE_CHECKING:
    from pcg.verbs.build import BuildReport, RecipeReport

_LISTED = 10


@click.command("build", short_help="Bring a folder of levels up to date with its recipes.")
@click.argument("sources", nargs=-1, required=True, type=flags.PATH, metavar="RECIPE.toml|DIR...")
@click.option("-o", "--output", required=True, type=flags.PATH, metavar="DIR")
@click.option("--check", is_flag=True, help="Write nothing; exit with 1 if a build is due.")
@click.option("--force", is_flag=True, help="Regenerate every level, edited ones too.")
@flags.workers
@flags.as_json
def command(
    sources: tuple[Path, ...],
    output: Path,
    check: bool,
    force: bool,
    workers: int | None,
    as_json: bool,
) -> None:
    """Build recipes, which need a seed, and redo only the levels whose inputs have changed.

    Levels that were edited by hand, or made by another version, are kept and verified again. Exits
    with 1 if one of them is invalid, or if a level cannot be made.
    """
    from pcg.verbs.build import build

    from ..progress import Progress

    if check and force:
        raise click.UsageError("--check writes nothing, so leave out --force")
    report = build(sources, output, check=check, force=force, workers=workers, progress=Progress)
    if as_json:
        import msgspec

        print_json({"ok": report.ok} | msgspec.to_builtins(report))
    else:
        click.echo("\n".join(_lines(report)))
    for recipe in report.recipes:
        if recipe.failures:
            from pcg.verbs.generate import describe_failures

            for line in describe_failures(recipe.failures).splitlines():
                click.echo(f"error: {recipe.name}: {line}", err=True)
    raise click.exceptions.Exit(0 if report.ok else 1)


def _lines(report: BuildReport) -> Iterator[str]:
    from pcg import counted

    for recipe in report.recipes:
        yield f"{recipe.name}: {counted(recipe.levels, 'level')}, {_summary(recipe)}"
        kept = dict.fromkeys(recipe.unverified) | recipe.kept  # Those first, if the list is cut.
        yield from _some(f"{stem} is kept: {why}" for stem, why in kept.items())
        yield from _some(f"{stem} {why}" for stem, why in recipe.outdated.items())
        for name, problems in recipe.invalid.items():
            yield from (f"  {name}: {problem}" for problem in problems)
    for title, names in (
        ("Removed, as no recipe makes them any more:", report.removed),
        ("Stale, as no recipe makes them any more:", report.stale),
        ("Edited, so left in place, though no recipe makes them any more:", report.left),
    ):
        if names:
            yield from [title, *_some(names)]
    if any(recipe.invalid for recipe in report.recipes):
        yield "Mend the invalid files (see pcg repair), or delete them and build again."
    if report.stale or any(recipe.outdated for recipe in report.recipes):
        yield "Build without --check to bring them up to date."


def _summary(recipe: RecipeReport) -> str:
    parts = [
        f"{len(things):,} {word}"
        for word, things in (
            ("written", recipe.written),
            ("out of date", recipe.outdated),
            ("unverified", recipe.unverified),
            ("invalid", recipe.invalid),
            ("failed", recipe.failures),
        )
        if things
    ]
    return ", ".join(parts) or "up to date"


def _some(lines: Iterable[str]) -> Iterator[str]:
    every = list(lines)
    yield from (f"  {line}" for line in every[:_LISTED])
    if len(every) > _LISTED:
        yield f"  ... and {len(every) - _LISTED:,} more"
