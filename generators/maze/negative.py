"""A list of corridors and rooms."""

from .strokes import StrokeGenerator


class Negative(StrokeGenerator):
    """Corridors and small rooms, dug out of rock."""

    name = "maze.negative"
    digs = True
    tiles_per_stroke = 8
    longest_stroke = 5
