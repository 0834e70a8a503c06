"""`pcg repair`."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import flags

if TYPE_CHECKING:
    from pcg.checking import Checker
    from pcg.repairing.repair import Repair

_WIDEST_EXCERPT = 58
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
    """
    from pcg.checking import Checker
    from pcg.errors import located
    from pcg.repairing.repair import repair_with
    from pcg.run.output import OutputFolder

    from .. import display
    from ..progress import compile_notice

    checker = Checker(recipe, require)
    with compile_notice():
        level = checker.load(file, legend)
        with located(file):
            repair = repair_with(checker, level, budget)
        files = _files(repair, file, checker, recipe)
    with OutputFolder(output, force=force) as folder:
        own = file.stem + file.suffix.lower()
        main = own if own in files else f"{file.stem}.json"
        paths = list(map(str, folder.write_from(file, files, main)))
    if as_json:
        problems, changes = (
            [dataclasses.asdict(entry) for entry in entries]
            for entries in (repair.problems, repair.changes)
        )
        result = {"file": str(file), "problems": problems, "changes": changes}
        display.print_json(result | {"metrics": repair.level.metrics, "files": paths})
    else:
        _print(file, repair)
        click.echo(f"Verified: {', '.join(paths)}")


def _files(repair: Repair, file: Path, checker: Checker, source: Path | None) -> dict[str, bytes]:
    from pcg import Recipe
    from pcg.formats.png import encoded
    from pcg.repairing.showing import picture
    from pcg.storage import files_of, writers

    kind, registry = repair.level.kind, checker.registry
    recipe = Recipe.load(source) if source else Recipe()
    own = (f for f in registry.formats() if f.suffix == file.suffix.lower() and f.recognises(file))
    names = [format.name for format in own if kind.is_among(format.writes)][:1]
    table: dict[str, Any] = recipe.data.get("output", {}) | {"formats": [*names, "json"]}
    files = files_of(repair.level, file.stem, writers(table, kind, registry, recipe.folder))
    if repair.changes:
        files[f"{file.stem}-changes.png"] = encoded(picture(repair))
    return files


def _print(file: Path, repair: Repair) -> None:
    from pcg.repairing.showing import excerpts, marks

    count = len(repair.changes)
    if not count:
        click.echo(f"{file}: nothing to repair")
        return
    click.echo(f"{file}:")
    for problem in repair.problems:
        click.echo(f"  {problem}")
    click.echo(f"Repaired with {count:,} change{'s' * (count > 1)}:")
    for change in repair.changes[:_CHANGES_LISTED]:
        click.echo(f"  {change}")
    if count > _CHANGES_LISTED:
        click.echo(f"  ... and {count - _CHANGES_LISTED:,} more")
    sides = []
    for ((left, top), rows), tiles, colour in zip(
        excerpts(repair), marks(repair), ("red", "green"), strict=True
    ):
        if len(rows[0]) > _WIDEST_EXCERPT or len(rows) > _WIDEST_EXCERPT:
            return
        cells = [list(row) for row in rows]
        for x, y in tiles:
            cells[y - top][x - left] = click.style(rows[y - top][x - left], "black", colour)
        sides.append(["".join(row) for row in cells])
    click.echo(f"Before and after, from ({left}, {top}):")
    for y, (before, after) in enumerate(zip(*sides, strict=True), top):
        changed = any(at[1] == y for tiles in marks(repair) for at in tiles)
        click.echo(f"  {before} {'>' if changed else ' '} {after}")
