"""`pcg play`."""

from __future__ import annotations

import collections
import statistics
from pathlib import Path
from typing import Any

import click

import pcg

from .. import flags
from ..results import print_json


@click.command("play", short_help="Have an agent play a level.")
@click.argument("file", type=flags.PATH)
@click.option("--agent", metavar="NAME", help="See `pcg list agents`. Default: astar.")
@click.option("--seed", type=int, default=0, metavar="N", help="For agents that err. Default: 0.")
@click.option("--runs", type=int, default=1, metavar="N", help="Play N times, with seeds in a row.")
@click.option("--heatmap", type=flags.PATH, metavar="FILE.png", help="Draw where it went and died.")
@click.option("--danger", type=flags.PATH, metavar="FILE.png", help="Draw where enemies threaten.")
@click.option("--gif", type=flags.PATH, metavar="FILE.gif", help="Animate the first run.")
@flags.recipe
@flags.legend
@flags.force
@flags.as_json
def command(
    file: Path,
    agent: str | None,
    seed: int,
    runs: int,
    heatmap: Path | None,
    danger: Path | None,
    gif: Path | None,
    recipe: Path | None,
    legend: dict[str, str],
    force: bool,
    as_json: bool,
) -> None:
    """Have an agent play a level, and print the outcome. Losing is no error: the status is 0."""
    from pcg.verbs.play import Playtest

    from .. import display

    asked = {"heatmap": heatmap, "danger": danger, "gif": gif}
    pictures = {what: path for what, path in asked.items() if path}
    playtest = Playtest(file, agent, recipe, legend)
    playtest.check_pictures(pictures, force=force)
    plays = playtest.play(seed, runs)
    report: dict[str, Any] = {"file": str(file), "agent": playtest.name} | _report(plays)
    headline = f"{playtest.name}: {_in_words(plays)}"
    playtest.draw(pictures, plays, headline)
    if as_json:
        print_json(report)
        return
    click.echo(headline)
    if report["figures"]:
        display.print_metrics(report["figures"])
    if report["note"]:
        click.echo(report["note"])
    for path in pictures.values():
        click.echo(f"wrote {path}")


def _report(plays: list[pcg.Playthrough]) -> dict[str, Any]:
    """The outcome, moves and note are the first run's; the figures are means over all."""
    first = plays[0]
    return {
        "outcome": first.outcome,
        "moves": first.moves,
        "note": first.note,
        "runs": len(plays),
        "outcomes": dict(collections.Counter(play.outcome for play in plays).most_common()),
        "figures": {
            name: statistics.mean(p.figures[name] for p in plays) for name in first.figures
        },
    }


def _in_words(plays: list[pcg.Playthrough]) -> str:

    counts = collections.Counter(play.outcome.replace("_", " ") for play in plays).most_common()
    if len(plays) > 1:
        return ", ".join(f"{word} {count}" for word, count in counts) + f" of {len(plays)} runs"
    moves = len(plays[0].moves)
    return counts[0][0] + (f" after {pcg.counted(moves, 'move')}" if moves else "")
