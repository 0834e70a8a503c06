"""A track in a terminal, in Braille dots: two across and four down in each character."""

from __future__ import annotations

import numpy as np

from .level import Track

_MOST_COLUMNS, _MOST_ROWS = 90, 24
_BLANK = 0x2800
_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


def markup(track: Track, columns: int) -> str | None:
    if columns < 20:
        return None
    x, y = track.points.real - track.points.real.min(), track.points.imag.max() - track.points.imag
    across, down = 2 * min(columns, _MOST_COLUMNS) - 1, 4 * _MOST_ROWS - 1
    metres = max(x.max() / across, y.max() / down)
    x, y = (x / metres).astype(int), (y / metres).astype(int)
    cells = np.full((y.max() // 4 + 1, x.max() // 2 + 1), _BLANK)
    np.bitwise_or.at(cells, (y // 4, x // 2), _DOTS[y % 4, x % 2])
    rows = [[" " if cell == _BLANK else chr(cell) for cell in row] for row in cells.tolist()]
    rows[y[0] // 4][x[0] // 2] = "[bold black on green]S[/]"
    return "\n".join("".join(row).rstrip() for row in rows)
