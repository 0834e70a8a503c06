"""What our matplotlib plots have in common."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GOALS = {"max": "more is better", "min": "less is better", "target": "has a target"}


def tidy(axes: Axes) -> None:
    axes.grid(color="#e6e6e6")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)


def saved(figure: Figure, format: str) -> bytes:
    """A "png" or an "svg", without the date or the version that would make its bytes differ."""
    buffer = io.BytesIO()
    unstamped = {"Software": None} if format == "png" else {"Date": None, "Creator": None}
    figure.savefig(buffer, format=format, metadata=unstamped)
    return buffer.getvalue()
