"""`pcg compare`."""

from __future__ import annotations

import logging
from pathlib import Path

import click

from .. import flags


@click.command("compare", short_help="Compare fitness functions, genotypes and searches.")
@click.argument("source", type=flags.PATH, metavar="EXPERIMENT.toml")
@click.option(
    "-o",
    "--output",
    type=flags.PATH,
    required=True,
    metavar="DIR",
    help="Runs that it already holds are not done again.",
)
@click.option("--runs", type=int, metavar="N", help="Of each arm, in place of the file's number.")
@flags.workers
@click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster: tcp://HOST:8786.")
@flags.force
def command(
    source: Path,
    output: Path,
    runs: int | None,
    workers: int | None,
    scheduler: str | None,
    force: bool,
) -> None:
    """Run every combination of an experiment's axes on the same seeds, and report on them.

    It writes runs.csv, the levels and report.html. After an interruption, the same command goes
    on from where it was. Infeasible runs are results; runs that end in an error make it exit
    with 2, and are tried again the next time.
    """
    from pcg.verbs.compare import Design, Experiment

    from ..progress import Progress

    if scheduler:  # If it is lost, the user gets one line from us, and not Dask's tracebacks.
        for logger in ("distributed.client", "tornado.application", "asyncio"):
            logging.getLogger(logger).disabled = True
    design = Design(source, runs=runs)
    total = design.runs * len(design.arms)
    with Experiment(design, output, force=force) as experiment:
        with Progress(experiment.to_do, "runs") as progress:
            experiment.run(workers, scheduler, progress.advance)
        results = experiment.write_results()
    click.echo("\n".join(results.finding))
    click.echo(f"\n{total:,} runs ({total - results.computed:,} from before): {results.report}")
    results.raise_errors()
