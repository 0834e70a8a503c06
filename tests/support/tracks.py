"""Simple tracks, the real circuits, and measurements that share no code with the product."""

import functools
import itertools

import numpy as np
import shapely
from scipy.optimize import linprog

import pcg
from pcg.kinds.track import Track, TrackKind

from . import outside

CIRCUITS = [
    *("Austin", "BrandsHatch", "Budapest", "Catalunya", "Hockenheim", "IMS", "Melbourne", "Monza"),
    *("Norisring", "Sakhir", "Silverstone", "Spa", "Spielberg", "Suzuka", "Zandvoort"),
]
REAL_RANGES = {
    "length": (2300, 7000),
    "straight_share": (0.43, 0.74),
    "gentle_share": (0.04, 0.19),
    "longest_straight": (410, 1250),
    "total_turning": (1.9, 5.3),
    "folding": (1.03, 1.75),
    "min_radius": (7.5, 25),
}
"""Over 24 road circuits of TUM's database."""


def circuit_path(name, folder="tracks"):
    return outside.data("circuits") / folder / f"{name}.csv"


def circuit(name):
    return pcg.load(circuit_path(name))


@functools.cache
def generated(generator="track", count=6):
    return pcg.generate(generator, seed=4, count=count, workers=1)


def track_of(points, width=12.0, **fields):
    """From x + iy."""
    line = np.column_stack([points.real, points.imag])
    return Track(kind=TrackKind(), centerline=line, widths=np.full(line.shape, width / 2), **fields)


def circle(radius, count=None):
    count = count or int(2 * np.pi * radius / 4.9)
    return radius * np.exp(2j * np.pi * np.arange(count) / count)


def turtle(*pieces):
    """Points a metre apart. A piece is a straight's length, or (radius, degrees to the left)."""
    turns = []
    for piece in pieces:
        radius, degrees = piece if isinstance(piece, tuple) else (None, 0)
        metres = round(radius * np.radians(abs(degrees)) if radius else piece)
        turns += [np.radians(degrees) / metres] * metres
    return np.exp(1j * (np.cumsum(turns) - np.array(turns) / 2)).cumsum()


def stadium(straight=600, radius=30):
    return turtle(straight / 2, (radius, 180), straight, (radius, 180), straight / 2)


def resampled(line, count=None):
    ring = shapely.LinearRing(line[:, :2])
    count = count or round(ring.length / 5)
    spots = shapely.line_interpolate_point(ring, np.arange(count) / count, normalized=True)
    return shapely.get_coordinates(spots) @ [1, 1j]


def curvature(points):
    """Through the points two before and after."""
    a, b = points - np.roll(points, 2), np.roll(points, -2) - points
    return 2 * np.sin(np.angle(b / a)) / abs(a + b)


def survey(line):
    """The rows of `REAL_RANGES`."""
    ring, bend = shapely.LinearRing(line[:, :2]), abs(curvature(resampled(line)))
    straight, step = bend < 1 / 500, ring.length / len(bend)
    runs = itertools.groupby(np.roll(straight, -bend.argmax()))
    return {
        "length": ring.length,
        "straight_share": straight.mean(),
        "gentle_share": (~straight & (bend <= 1 / 200)).mean(),
        "longest_straight": step * max(sum(run) for _, run in runs),
        "total_turning": bend.sum() * step / (2 * np.pi),
        "folding": ring.length / ring.convex_hull.length,
        "min_radius": 1 / bend.max(),
    }


def is_valid(track):
    """A road that neither overlaps nor folds is one ring, of its length times its width."""
    ring, half = shapely.LinearRing(track.centerline[:, :2]), track.widths[0, 0]
    road = ring.buffer(half)
    edges = [
        shapely.LinearRing(np.column_stack([e.real, e.imag])) for e in map(track.across, (0, 1))
    ]
    whole = abs(road.area - 2 * half * ring.length) < 0.002 * road.area
    apart = all(edge.is_simple for edge in edges) and edges[0].disjoint(edges[1])
    return ring.is_simple and len(road.interiors) == 1 and whole and apart


def is_star_shaped(line):
    """Whether some point is on the inner side of every edge, give or take a metre."""
    points = resampled(line)
    sense = 1 if shapely.LinearRing(line[:, :2]).is_ccw else -1
    outwards = -1j * sense * (np.roll(points, -1) - points) / 5
    bounds = (points * outwards.conj()).real + 1
    sides = np.column_stack([outwards.real, outwards.imag])
    return linprog([0, 0], sides, bounds, bounds=(None, None)).success


def mean_procrustes_distance(lines):
    """Between outlines, whatever their place, size, turn, mirroring, start and direction."""
    shapes = np.array([resampled(line, 128) for line in lines])
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True)
    forms = np.fft.fft([shapes, shapes[:, ::-1], shapes.conj(), shapes[:, ::-1].conj()])
    matches = [
        abs(np.fft.ifft(forms[0, i] * forms[:, :i].conj())).max(axis=(0, 2))
        for i in range(1, len(shapes))
    ]
    return np.sqrt(1 - np.concatenate(matches) ** 2).mean()
