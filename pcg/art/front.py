"""The plot of a Pareto front."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..core.goals import Objective
from .plot_style import GOALS, saved, tidy

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_PANELS = 15
_MOST_LABELS = 16


def front_plot(points: Sequence[Mapping[str, float]], objectives: Mapping[str, Objective]) -> bytes:
    """A PNG with a panel for each pair of objectives. Points carry the numbers of their levels."""
    from matplotlib.figure import Figure

    pairs = list(itertools.combinations(objectives, 2))[:_MOST_PANELS]
    columns = min(len(pairs), 3)
    rows = math.ceil(len(pairs) / columns)
    figure = Figure(figsize=(6.4 * columns, 4.8 * rows), dpi=130, layout="constrained")
    figure.suptitle(f"Pareto front: {len(points)} {'level' if len(points) == 1 else 'levels'}")
    for number, (across, up) in enumerate(pairs, 1):
        axes = figure.add_subplot(rows, columns, number)
        _scatter(axes, [point[across] for point in points], [point[up] for point in points])
        axes.set_xlabel(f"{across} ({GOALS[objectives[across].goal]})")
        axes.set_ylabel(f"{up} ({GOALS[objectives[up].goal]})")
    return saved(figure, "png")


def _scatter(axes: Axes, xs: list[float], ys: list[float]) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.scatter(xs, ys, s=28, color="#e8590c", edgecolors="white", linewidths=0.6, zorder=3)
    for index in range(0, len(xs), math.ceil(len(xs) / _MOST_LABELS)):
        place = xs[index], ys[index]
        axes.annotate(f"{index:03}", place, (5, 5), textcoords="offset points", fontsize=8)
    for axis, values in ((axes.xaxis, xs), (axes.yaxis, ys)):
        if all(value % 1 == 0 for value in values):
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    tidy(axes)
