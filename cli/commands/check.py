"""`pcg check`."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import flags
from ..results import print_json, reserve_stdout

if TYPE_CHECKING:
    from pcg import Report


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
    from pcg import InputError, Problem, Report, located
    from pcg.verbs.check import Checker

    from .. import display
    from ..main import report as report_error
    from ..progress import compile_notice

    if as_json:
        reserve_stdout()
    checker = Checker(recipe, require)
    entries: list[dict[str, Any]] = []
    status = 0
    with compile_notice():
        for file in files:
            try:
                level = checker.load(file, legend)
            except InputError as error:
                report_error(error)
                report, status = Report([Problem("unreadable", str(error))], {}), error.exit_status
            else:
                with located(file):
                    report = checker.check(level)
                status = max(status, not report.ok)
                if not as_json:
                    _print(file, report, level.provenance.get("note"))
                    if len(files) == 1:
                        display.print_metrics(report.metrics)
            if as_json:
                entries.append({"file": str(file), "ok": report.ok} | dataclasses.asdict(report))
    if as_json:
        print_json(entries)
    raise click.exceptions.Exit(int(status))


def _print(file: Path, report: Report, note: object) -> None:
    from pcg import counted

    verdict = "ok" if report.ok else counted(len(report.problems), "problem")
    verdict = click.style(verdict, fg="green" if report.ok else "red", bold=True)
    click.echo(f"{file}: {verdict}{f' ({note})' if note else ''}")
    for problem in report.problems:
        click.echo(f"  {problem}")
