"""`pcg repair`."""

from __future__ import annotations

import dataclasses
from pathlib import Path

import click

import pcg

from .. import flags
from ..results import print_json

_CHANGES_LISTED = 40


@click.command("repair", short_help="Find a small edit that mends a broken map.")
@click.argument("file", type=flags.PATH)
@flags.recipe
@flags.require
@flags.legend
@click.option("--budget", type=int, metavar="DRAFTS", help="Default: 20,000; fewer on large maps.")
@click.option("-o", "--output", required=True, type=flags.PATH, metavar="DIR")
@flags.force
@flags.as_json
def command(
    file: Path,
    recipe: Path | None,
    require: tuple[str, ...],
    legend: dict[str, str],
    budget: int | None,
    output: Path,
    force: bool,
    as_json: bool,
) -> None:
    """Edit a maze or dungeon as little as it can until it passes `pcg check`, and show the change.

    It writes the level in its own format and as JSON, and a picture of before and after.
    In a build's folder, it writes only the level in its own format.
    """
    from pcg.verbs.check import Checker
    from pcg.verbs.repair import repair_with, write_repair

    checker = Checker(recipe, require)
    level = checker.load(file, legend)
    with pcg.located(file):
        repair = repair_with(checker, level, budget)
    paths = list(map(str, write_repair(repair, file, checker, output, force=force)))
    if as_json:
        problems, changes = (
            [dataclasses.asdict(entry) for entry in entries]
            for entries in (repair.problems, repair.changes)
        )
        result = {"file": str(file), "problems": problems, "changes": changes}
        print_json(result | {"metrics": repair.level.metrics, "files": paths})
    else:
        _print(file, repair)
        click.echo(f"Verified: {', '.join(paths)}")


def _print(file: Path, repair: pcg.Repair) -> None:
    from pcg.verbs.repair import excerpts, marks

    count = len(repair.changes)
    if not count:
        click.echo(f"{file}: nothing to repair")
        return
    click.echo(f"{file}:")
    for problem in repair.problems:
        click.echo(f"  {problem}")
    click.echo(f"Repaired with {pcg.counted(count, 'change')}:")
    for change in repair.changes[:_CHANGES_LISTED]:
        click.echo(f"  {change}")
    if count > _CHANGES_LISTED:
        click.echo(f"  ... and {count - _CHANGES_LISTED:,} more")
    if not (shown := excerpts(repair)):
        return
    (left, top), sides = shown
    marked, styled = marks(repair), []
    for rows, tiles, colour in zip(sides, marked, ("red", "green"), strict=True):
        cells = [list(row) for row in rows]
        for x, y in tiles:
            cells[y - top][x - left] = click.style(rows[y - top][x - left], "black", colour)
        styled.append(["".join(row) for row in cells])
    changed = {y for tiles in marked for _, y in tiles}
    click.echo(f"Before and after, from ({left}, {top}):")
    for y, (before, after) in enumerate(zip(*styled, strict=True), top):
        click.echo(f"  {before} {'>' if y in changed else ' '} {after}")
