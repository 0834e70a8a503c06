"""Times everything at a tenth of its usual size, at that size, and at ten times it.

`python benchmarks/wide.py metrics track` runs only the jobs whose group and name have all such
words. Each run draws a new seed; PCG_BENCH_SEED repeats one.
"""

import contextlib
import os
import secrets
import shutil
import sys
import tempfile
import time
import tracemalloc

from harness import PCG, Usage, duration, usage
from scaling_jobs import GROUPS

import pcg

SCALES = 0.1, 1, 10
ENOUGH_SECONDS = 0.05
HEADER = """
| job | Python | its memory, MB | command | its memory, MB | growth |
|---|---|---|---|---|---|"""


def through_python(call):
    """The best CPU time of a warm call, and the most that Python, NumPy and numba hold for it."""
    times = []
    while len(times) < 2 or (sum(times[1:]) < ENOUGH_SECONDS and len(times) < 50):
        began = time.process_time()
        call()
        times.append(time.process_time() - began)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Usage(min(times), peak / 2**20)


def measure(job):
    python = through_python(job.call)
    # A search that is kept short may find no level, and an agent may lose.
    command = usage(PCG, *job.words, statuses=(0, 1))
    shutil.rmtree("out", ignore_errors=True)
    return python, command


def cells(job_at):
    python, command = zip(*(measure(job_at(scale)) for scale in SCALES), strict=True)
    for usages in (python, command):
        yield " / ".join(duration(used.seconds) for used in usages)
        yield " / ".join(f"{used.megabytes:.{2 * (used.megabytes < 10)}f}" for used in usages)
    yield f"{python[2].seconds / python[1].seconds:.1f}x"


def main(words):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    seed = int(os.environ.get("PCG_BENCH_SEED", secrets.randbelow(10**6)))
    print(f"Seed {seed}.")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for group in GROUPS:
            title = group.__name__
            jobs = [job for job in group(seed) if all(w in f"{title} {job[0]}" for w in words)]
            if jobs:
                print(f"\n## {title.capitalize()}\n{HEADER}")
            for name, job_at in jobs:
                try:
                    print(f"| {name} | {' | '.join(cells(job_at))} |", flush=True)
                except (pcg.PcgError, RuntimeError) as error:
                    print(f"| {name} | **failed**: {' '.join(str(error).split())} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
