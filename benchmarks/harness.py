"""What a benchmark yields, and how it times things."""

import importlib
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

PCG = str(Path(sys.executable).with_name("pcg"))


@dataclass
class Row:
    """One line of the table. `met` is None where there is no target."""

    work: str
    peer: str
    ours: str
    result: str
    target: str = ""
    met: bool | None = None


class MissingPeerError(Exception):
    pass


def peer(name):
    """A peer's module. If it is not installed, the benchmark is named as left out."""
    try:
        return importlib.import_module(name)
    except ImportError:
        raise MissingPeerError(name) from None


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size or unit == "µs":
            return f"{seconds / size:.3g} {unit}"


def timed(function):
    """The seconds that one call takes, and its result."""
    began = time.perf_counter()
    result = function()
    return time.perf_counter() - began, result


class Usage(NamedTuple):
    seconds: float
    """Of CPU."""
    megabytes: float
    """At its peak."""


def usage(*command, statuses=(0,), **options):
    """Run a command, and return what it used.

    The peak that the system keeps for a child starts from its parent's, so a small one starts it.
    """
    parent = (
        "import resource, subprocess, sys;"
        "status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode;"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    words = [sys.executable, "-S", "-c", parent, *map(str, command)]
    done = subprocess.run(words, capture_output=True, text=True, check=True, **options)
    status, seconds, peak = map(float, done.stdout.split())
    if status not in statuses:
        raise RuntimeError(f"{' '.join(words[4:])}: {done.stderr}")
    return Usage(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def side_by_side(*functions, rounds=5):
    """Each function's best time. They take turns, after one call each to warm up."""
    times = [[timed(function)[0] for function in functions] for _ in range(rounds + 1)]
    return [min(column) for column in zip(*times[1:], strict=True)]


def race(work, peer_name, theirs, ours, target):
    """A row for a ratio of two times, which must be at least `target`."""
    ratio = theirs / ours
    peer_time = f"{peer_name} {duration(theirs)}"
    return Row(work, peer_time, duration(ours), f"{ratio:.1f}x", f"{target}x", ratio >= target)


def deadline(work, ours, most):
    """A row for a time that must be at most `most` seconds."""
    return Row(work, "", duration(ours), "", f"≤ {duration(most)}", ours <= most)
