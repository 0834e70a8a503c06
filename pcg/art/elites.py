"""The picture of a search's grid of elites."""

from __future__ import annotations

import numpy as np

from ..core.search import Elites
from .plot_style import saved


def elites_plot(elites: Elites) -> bytes:
    """A PNG heat map: where in the grid there are levels, and how good the best of each is."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    # One feature makes a grid of a single row.
    flat = len(elites.features) == 1
    cells = np.pad(elites.cells, ((0, 0), (0, flat)))
    first, shape = cells.min(axis=0), np.ptp(cells, axis=0) + 1
    merit = np.full(shape, np.nan)
    merit[tuple((cells - first).T)] = (elites.cost.max() - elites.cost) / (np.ptp(elites.cost) or 1)
    widths = np.resize(elites.widths, 2)
    edges = [(first[i] + np.arange(shape[i] + 1)) * widths[i] for i in (0, 1)]

    figure = Figure(figsize=(7.2, 2.6 if flat else 5.6), dpi=130, layout="constrained")
    axes = figure.add_subplot(facecolor="#f1f1f4")
    axes.set_title(f"The best level in each of {len(cells):,} cells")
    mesh = axes.pcolormesh(*edges, merit.T, vmin=0, vmax=1, edgecolors="white", linewidth=0.4)
    for axis, name, width in zip((axes.xaxis, axes.yaxis), elites.features, widths, strict=False):
        axis.set_label_text(name)
        axis.set_major_locator(MaxNLocator(8, integer=bool(width >= 1)))
    axes.yaxis.set_visible(not flat)
    axes.spines[:].set_visible(False)
    if np.ptp(elites.cost):
        bar = figure.colorbar(mesh, label="weighted sum of the objectives")
        bar.set_ticks([0, 1], labels=["worst", "best"])
    return saved(figure, "png")
