"""`pcg check`."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import Any

import click

import pcg

from .. import flags
from ..results import print_json


@click.command("check", short_help="Verify level files, hand-made ones too.")
@click.argument("files", nargs=-1, required=True, type=flags.PATH, metavar="FILE...")
@flags.recipe
@flags.require
@flags.legend
@flags.as_json
def command(
    files: tuple[Path, ...],
    recipe: Path | None,
    require: tuple[str, ...],
    legend: dict[str, str],
    as_json: bool,
) -> None:
    """Hold levels to their kind's guarantees and to requirements, measuring them afresh.

    Exits with 1 if a level has a problem, and with 2 if a file cannot be read.
    """
    from pcg.verbs.check import Checker

    from .. import display
    from ..main import report as report_error

    checker = Checker(recipe, require)
    entries: list[dict[str, Any]] = []
    status = 0
    for file in files:
        try:
            levels = checker.load_all(file, legend)
        except pcg.InputError as error:
            report_error(error)
            entries.append(_entry(file, pcg.Report([pcg.Problem("unreadable", str(error))], {})))
            status = error.exit_status
            continue
        for stem, level in levels.items():
            name = f"{file}: {stem}" if len(levels) > 1 else file
            with pcg.located(name):
                report = checker.check(level)
            status = max(status, not report.ok)
            if as_json:
                entries.append(_entry(name, report))
                continue
            _print(name, report, "; ".join(level.kind.notes(level)))
            if len(files) == len(levels) == 1:
                display.print_metrics(report.metrics)
    if as_json:
        print_json(entries)
    raise click.exceptions.Exit(int(status))


def _entry(file: object, report: pcg.Report) -> dict[str, Any]:
    return {"file": str(file), "ok": report.ok} | dataclasses.asdict(report)


def _print(file: object, report: pcg.Report, note: object) -> None:

    verdict = "ok" if report.ok else pcg.counted(len(report.problems), "problem")
    verdict = click.style(verdict, fg="green" if report.ok else "red", bold=True)
    click.echo(f"{file}: {verdict}{f' ({note})' if note else ''}")
    for problem in report.problems:
        click.echo(f"  {problem}")
