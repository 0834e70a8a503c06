"""`pcg export`."""

from __future__ import annotations

from pathlib import Path

import click

from .. import flags


@click.command("export", short_help="Convert level files to other formats.")
@click.argument("files", nargs=-1, required=True, type=flags.PATH, metavar="FILE...")
@flags.formats
@click.option("-o", "--output", required=True, type=flags.PATH, metavar="DIR")
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="FORMAT.KEY=VALUE",
    help="A format's option, as a line of TOML: png.route=true. Repeatable.",
)
@flags.recipe
@flags.legend
@flags.force
def command(
    files: tuple[Path, ...],
    formats: list[str],
    output: Path,
    options: tuple[str, ...],
    recipe: Path | None,
    legend: dict[str, str],
    force: bool,
) -> None:
    """Write levels again in other formats, under their own names.

    A recipe's [output] tables give the formats' options, such as your own tileset. A level that
    `pcg check` would fail is refused, unless you give --force.
    """
    from pcg import GenerationError, InputError
    from pcg.verbs.export import Exporter, OutputFolder, require_distinct

    from ..main import report

    if not formats and recipe is None:
        raise click.UsageError("name the formats, as in --format tmx,png")
    exporter, status = Exporter(formats, options, recipe, legend), 0
    sources = require_distinct(files)
    with OutputFolder(output, force=force) as folder:
        for file in sources:
            try:
                written, problems = exporter.export(file, folder)
            except (InputError, GenerationError) as error:
                report(error)
                status = max(status, error.exit_status)
                continue
            click.echo(f"{file} -> {', '.join(map(str, written))}")
            if problems:
                click.echo(f"warning: {file}: {problems[0].message}; see pcg check", err=True)
        for project in exporter.write_projects(folder):
            click.echo(f"Project: {project}")
    raise click.exceptions.Exit(status)
