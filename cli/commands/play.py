"""`pcg play`."""

from __future__ import annotations

import collections
import statistics
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import flags
from ..results import print_json, reserve_stdout

if TYPE_CHECKING:
    from pcg import Playthrough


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
    as_json: bool,
) -> None:
    """Have an agent play a level, and print the outcome. Losing is no error: the status is 0."""
    from pcg import InputError
    from pcg.core.errors import located
    from pcg.core.files import explained, write_atomically
    from pcg.kinds.grid.level import GridLevel
    from pcg.verbs.play import Playtest

    from .. import display
    from ..progress import compile_notice

    if as_json:
        reserve_stdout()
    for path, suffix in ((heatmap, ".png"), (danger, ".png"), (gif, ".gif")):
        if path and path.suffix.lower() != suffix:
            raise InputError(f"this picture's name must end in {suffix}", place=path)
    if heatmap and heatmap == danger:
        raise InputError("give the heat map and the danger a file each", place=danger)
    with compile_notice():
        playtest = Playtest(file, agent, recipe, legend)
        level = playtest.level
        if (heatmap or danger or gif) and not isinstance(level, GridLevel):
            raise InputError(
                f"only play on a grid can be drawn; it is a {level.kind.name}", place=file
            )
        plays = playtest.play(seed, runs)
    report: dict[str, Any] = {"file": str(file), "agent": playtest.name} | _report(plays)
    headline = f"{playtest.name}: {_in_words(plays)}"
    pictures = {}
    if isinstance(level, GridLevel) and (heatmap or danger or gif):
        from pcg.art.playthrough import animation, danger_picture, heat_map

        if heatmap:
            pictures[heatmap] = heat_map(level, plays, headline)
        if danger:
            pictures[danger] = danger_picture(level)
        if gif:
            pictures[gif] = animation(level, plays[0], playtest.name)
    for path, data in pictures.items():
        with located(path), explained("write it"):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
    if as_json:
        print_json(report)
        return
    click.echo(headline)
    if report["figures"]:
        display.print_metrics(report["figures"])
    if report["note"]:
        click.echo(report["note"])
    for path in pictures:
        click.echo(f"wrote {path}")


def _report(plays: list[Playthrough]) -> dict[str, Any]:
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


def _in_words(plays: list[Playthrough]) -> str:
    counts = collections.Counter(play.outcome.replace("_", " ") for play in plays).most_common()
    if len(plays) > 1:
        return ", ".join(f"{word} {count}" for word, count in counts) + f" of {len(plays)} runs"
    moves = len(plays[0].moves)
    return counts[0][0] + (f" after {moves} move{'s' * (moves > 1)}" if moves else "")
