"""The report's figures, as SVG."""

from __future__ import annotations

import itertools
import math
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, FuncFormatter, MaxNLocator, NullFormatter

from ...art.plot_style import GOALS, saved, tidy
from ...core.arrays import FloatArray
from . import statistics
from .analysis import EFFORT, SUCCESS, Analysis, Fronts, Quantity, fitness_of, grouped
from .sample import Sample

_PALETTE = [*matplotlib.color_sequences["tab10"], *matplotlib.color_sequences["tab20b"][::2]]
_DASHES = ("-", "--", ":", "-.")
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.titlesize": 10,
    "svg.fonttype": "none",
    "svg.hashsalt": "pcg",
    "text.parse_math": False,
}
_WIDTH = 10.5
_MOST_DOTS = 100
"""An arm's runs that are drawn one by one."""
_MOST_FRONT_DOTS = 600
_MOST_PANELS = 6
_STEPS = 120


def figures(analysis: Analysis) -> dict[str, bytes]:
    """The figures by name. One that would show nothing is left out."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser draws the text.
        plots = _Plots(analysis)
        drawn = {
            "distributions": plots.distributions(),
            "convergence": plots.convergence(),
            "expressive-range": plots.expressive_range(),
            "correlations": plots.correlations(),
        }
        drawn |= {front_name(n): plots.fronts(each) for n, each in enumerate(analysis.fronts)}
        return {name: saved(figure, "svg") for name, figure in drawn.items() if figure}


def front_name(number: int) -> str:
    return f"fronts-{number + 1}" if number else "fronts"


def colour(number: int) -> str:
    return matplotlib.colors.to_hex(_PALETTE[number % len(_PALETTE)])


def _panels(count: int, most: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    """`count` panels in rows of even length, with no more than `most` in a row."""
    rows = math.ceil(count / most)
    columns = math.ceil(count / rows)
    width = _WIDTH if columns > 1 else 0.7 * _WIDTH
    figure = Figure(figsize=(width, rows * height + 0.5), layout="constrained")
    panels = figure.subplots(rows, columns, squeeze=False, **shared).ravel().tolist()
    for axes in panels[count:]:
        axes.remove()
    for axes in panels[:count]:
        tidy(axes)
    return figure, panels[:count]


def _short(text: str) -> str:
    return textwrap.fill(text, 32, max_lines=2, placeholder="…")


class _Plots:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.samples = analysis, analysis.samples
        self.pens: dict[Sample, dict[str, Any]] = {
            sample: {"color": colour(n), "linestyle": _DASHES[n // len(_PALETTE) % len(_DASHES)]}
            for n, sample in enumerate(self.samples)
        }
        self.varied = [metric for metric in analysis.metrics if _spreads(metric)]

    def _legend(self, figure: Figure, samples: Sequence[Sample]) -> None:
        names = [_short(sample.arm.name) for sample in samples]
        lines = [Line2D([], [], linewidth=2.5, **self.pens[sample]) for sample in samples]
        columns = max(1, int(figure.get_figwidth() * 12) // (8 + max(map(len, names))))
        figure.set_figheight(figure.get_figheight() + 0.22 * math.ceil(len(names) / columns))
        figure.legend(lines, names, loc="outside lower center", ncols=columns, frameon=False)

    def distributions(self) -> Figure | None:
        shown = [q for q in self.analysis.quantities if q.name != SUCCESS and _spreads(q)]
        if not shown:
            return None
        figure, panels = _panels(len(shown), 3, 0.7 + 0.3 * len(self.samples), sharey=True)
        for axes, quantity in zip(panels, shown, strict=True):
            for place, sample in enumerate(self.samples):
                values = quantity.values.get(sample, np.empty(0))
                if not len(values := values[~np.isnan(values)]):
                    continue
                dots, tint = values[:_MOST_DOTS], self.pens[sample]["color"]
                spread = place + np.linspace(-0.22, 0.22, len(dots) + 2)[1:-1]
                axes.plot(dots, spread, ".", color=tint, alpha=0.55, markeredgewidth=0)
                low, median, high = np.percentile(values, [25, 50, 75])
                axes.barh(place, high - low, 0.66, low, color=tint, alpha=0.2)
                axes.vlines(median, place - 0.33, place + 0.33, "#222222")
            axes.use_sticky_edges = False
            axes.set_title(quantity.name + (f" ({GOALS[quantity.goal]})" if quantity.goal else ""))
            axes.set_yticks(range(len(self.samples)), [_short(s.arm.name) for s in self.samples])
            axes.set_ylim(len(self.samples) - 0.5, -0.5)
            axes.yaxis.grid(False)
            axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            if quantity.name == EFFORT:
                _logarithmic(axes, EngFormatter(sep=""))
        return figure

    def convergence(self) -> Figure | None:
        reached = [sample for sample in self.samples if any(map(len, sample.curves))]
        bred = [sample for sample in reached if sample.arm.setup.objectives]
        groups = grouped(bred, fitness_of)[:_MOST_PANELS]
        constrained = any(s.arm.setup.brief.require or not s.ok.all() for s in self.samples)
        rows = len(groups) + (constrained or not groups)
        if not reached:
            return None
        figure, panels = _panels(2 * rows, 2, 2.9, sharey="row")
        for column, unit in enumerate(("evaluations", "seconds")):
            own = panels[column::2]
            for axes, group in zip(own[rows - len(groups) :], groups, strict=True):
                self._best_so_far(axes, group, column)
            if rows > len(groups):
                steps = _steps(reached, column)
                for sample in self.samples:
                    shares = 100 * np.isfinite(_costs_at(sample, column, steps)).mean(axis=0)
                    own[0].plot(steps, shares, **self.pens[sample])
                own[0].set(ylabel="runs that have a level, %", ylim=(-3, 103))
            for axes in own:
                axes.set_xlabel(unit)
                axes.yaxis.label.set_visible(not column)
                plain = FuncFormatter(lambda value, _: f"{value:g}")
                _logarithmic(axes, plain if column else EngFormatter(sep=""))
        self._legend(figure, self.samples)
        return figure

    def _best_so_far(self, axes: Axes, group: Sequence[Sample], column: int) -> None:
        """The median of the best so far, and its quartiles, in the metric's unit if it has one."""
        setup, steps = group[0].arm.setup, _steps(group, column)
        (name, wish), *others = setup.objectives.items()
        label, factor = f"weighted score\n{_short(', '.join(setup.objectives))}", -1.0
        if not others:
            label = f"{name}, off target" if wish.goal == "target" else f"best {name}"
            factor = setup.scale(name) / wish.weight * (-1 if wish.goal == "max" else 1)
        for sample in group:
            costs = np.percentile(_costs_at(sample, column, steps), [25, 50, 75], 0, method="lower")
            low, median, high = np.where(np.isfinite(costs), costs * factor, np.nan)
            pen = self.pens[sample]
            axes.fill_between(steps, low, high, color=pen["color"], alpha=0.13, linewidth=0)
            axes.plot(steps, median, **pen)
        axes.set_ylabel(label)

    def expressive_range(self) -> Figure | None:
        if len(self.varied) < 2:
            return None
        across, up = self.varied[:2]
        figure, panels = _panels(len(self.samples), 4, 2.5)
        every = [np.concatenate([v[:_MOST_DOTS] for v in q.values.values()]) for q in (across, up)]
        thinned = [values[:: 1 + len(values) // _MOST_FRONT_DOTS] for values in every]
        bounds = [(pool.min(), pool.max()) for pool in map(_pooled, (across, up))]
        for axes, sample in zip(panels, self.samples, strict=True):
            xs, ys, tint = across.values[sample], up.values[sample], self.pens[sample]["color"]
            known = ~np.isnan(xs + ys)
            if known.sum() > _MOST_DOTS:
                shades = matplotlib.colors.LinearSegmentedColormap.from_list("", ["#eee", tint])
                axes.hist2d(xs[known], ys[known], 20, range=bounds, cmin=1, cmap=shades)
            else:
                axes.plot(*thinned, ".", color="#d5d5da", markersize=4)
                axes.plot(xs, ys, ".", color=tint, markersize=7, alpha=0.8, markeredgewidth=0)
            axes.set_title(_short(sample.arm.name))
            xlim, ylim = ((a - (b - a) / 20, b + (b - a) / 20) for a, b in bounds)
            axes.set(xlim=xlim, ylim=ylim)
        figure.supxlabel(across.name, fontsize=10)
        figure.supylabel(up.name, fontsize=10)
        return figure

    def correlations(self) -> Figure | None:
        if len(self.varied) < 2:
            return None
        table = np.column_stack([np.concatenate(list(q.values.values())) for q in self.varied])
        table = table[~np.isnan(table).any(axis=1)]
        columns = [n for n in range(len(self.varied)) if len(np.unique(table[:, n])) > 1]
        if len(columns) < 2:
            return None
        matrix = statistics.correlations(table[:, columns])
        names = [self.varied[n].name for n in columns]
        side = 1.5 + 0.5 * len(names)
        figure = Figure(figsize=(side + 0.6, side), layout="constrained")
        axes, places = figure.add_subplot(), np.arange(len(names))
        axes.pcolormesh(places, places, matrix, cmap="RdBu", vmin=-1, vmax=1, edgecolors="white")
        for (row, column), value in np.ndenumerate(matrix):
            ink = "white" if abs(value) > 0.6 else "#222222"
            axes.text(column, row, f"{value:.2f}", ha="center", va="center", color=ink)
        axes.set_xticks(places, names, rotation=35, ha="right")
        axes.set_yticks(places, names)
        axes.invert_yaxis()
        axes.spines[:].set_visible(False)
        return figure

    def fronts(self, fronts: Fronts) -> Figure:
        names = list(fronts.objectives)
        pairs = list(itertools.combinations(range(len(names)), 2))[:_MOST_PANELS]
        height, line = (4.2, 1.4) if len(pairs) == 1 else (3.2, 0)  # Only a 2D front is a line.
        figure, panels = _panels(len(pairs), 3, height)
        for sample, runs in fronts.points.items():
            if not runs:
                continue
            every = np.concatenate(list(runs.values()))
            every = every[:: 1 + len(every) // _MOST_FRONT_DOTS]
            by_volume = sorted(runs, key=fronts.hypervolume.values[sample].item)
            median = runs[by_volume[len(runs) // 2]]
            median, pen = median[median[:, 0].argsort()], self.pens[sample]
            for axes, (x, y) in zip(panels, pairs, strict=True):
                axes.plot(*every.T[[x, y]], ".", color=pen["color"], alpha=0.22, ms=4, mew=0)
                axes.plot(*median.T[[x, y]], marker="o", linewidth=line, zorder=3, ms=4, **pen)
        for axes, pair in zip(panels, pairs, strict=True):
            across, up = (f"{names[n]} ({GOALS[fronts.objectives[names[n]].goal]})" for n in pair)
            axes.set(xlabel=across, ylabel=up)
        self._legend(figure, fronts.samples)
        return figure


def _pooled(quantity: Quantity) -> FloatArray:
    values = np.concatenate(list(quantity.values.values()))
    return np.asarray(values[~np.isnan(values)])


def _spreads(quantity: Quantity) -> bool:
    return len(np.unique(_pooled(quantity))) > 1


def _logarithmic(axes: Axes, formatter: Any) -> None:
    """Make the x axis logarithmic if the data span more than two powers of ten."""
    low, high = axes.dataLim.intervalx
    if 0 < 100 * low < high:
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_formatter(formatter)


def _steps(samples: Sequence[Sample], column: int) -> FloatArray:
    """Evaluations or seconds to sample curves at. Runs that waited for the compiler are cut off."""
    first = min(curve[0, column] for s in samples for curve in s.curves if len(curve))
    last = max(np.percentile(s.seconds, 75) if column else s.evaluations.max() for s in samples)
    return np.geomspace(max(first, 1e-6), max(last, 1.5 * first, 2e-6), _STEPS)


def _costs_at(sample: Sample, column: int, steps: FloatArray) -> FloatArray:
    """For each run, the best cost at each step: infinity until it has a level."""
    return np.array(
        [
            np.append(np.inf, curve[:, 2])[curve[:, column].searchsorted(steps, "right")]
            for curve in sample.curves
        ]
    )
