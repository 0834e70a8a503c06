"""Whole commands against the time that importing numba takes, and their memory."""

import os
import subprocess
import sys
import tempfile

from harness import PCG, Row, duration, side_by_side, timed, usage

from pcg.core.registry import Registry


def run(*command, **environment):
    """Run a command in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | environment
        subprocess.run(command, cwd=folder, env=env, capture_output=True, check=True)


def import_numba():
    run(sys.executable, "-c", "import numba")


def within(work, numba, ours, most):
    ratio = ours / numba
    peer = f"import numba {duration(numba)}"
    return Row(work, peer, duration(ours), f"{ratio:.2g} of it", f"≤ {most}", ratio <= most)


def bench_start_up():
    yield within("`pcg --help`", *side_by_side(import_numba, lambda: run(PCG, "--help")), 0.5)
    for kind in Registry().kinds():
        command = PCG, "generate", kind.name, "--seed", "100"
        numba, warm = side_by_side(import_numba, lambda command=command: run(*command))
        yield within(f"`pcg generate {kind.name}`, warm", numba, warm, 3)
        with tempfile.TemporaryDirectory() as cache:
            cold, _ = timed(lambda c=command, cache=cache: run(*c, NUMBA_CACHE_DIR=cache))
        yield within(f"`pcg generate {kind.name}`, the very first run", numba, cold, 40)


def bench_huge_maze():
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak = usage(PCG, "generate", "maze", "--size", "1001x1001", cwd=folder)
    work = "`pcg generate maze --size 1001x1001`"
    yield Row(work, "", duration(seconds), f"{peak:.0f} MB", "≤ 500 MB", peak <= 500)
