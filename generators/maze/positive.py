"""A list of walls."""

from .strokes import StrokeGenerator


class Positive(StrokeGenerator):
    """Walls, each with a place, a direction and a length, drawn into an empty arena."""

    name = "maze.positive"
    digs = False
    tiles_per_stroke = 9
    longest_stroke = 4
