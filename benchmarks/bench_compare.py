"""What experiments cost beyond their searches, how they scale, and how long the samples take."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import Row, deadline, duration, peer, race, timed

import pcg
from pcg.experiment.design import Design
from pcg.experiment.running import Experiment

SAMPLES = Path(__file__).parents[1] / "samples/experiments"

EXPERIMENT = """
[recipe]
generator = "maze"
size = [33, 33]
search = {{ budget = {budget} }}

[vary.objectives]
long = {{ path_length = "max" }}
bushy = {{ dead_ends = "max" }}
"""


def experiment_in(folder, budget):
    path = Path(folder, "experiment.toml")
    path.write_text(EXPERIMENT.format(budget=budget))
    return path


def command(experiment, *flags):
    """The seconds of the whole command in a fresh folder, and its own process's peak MiB."""
    with tempfile.TemporaryDirectory() as out:
        words = [sys.executable, "-m", "pcg", "compare", experiment, "-o", out, *map(str, flags)]
        began, peak = time.perf_counter(), 0
        process = peer("psutil").Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        # Sampled, since the peak that the system keeps for a child starts from its parent's.
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
        assert process.returncode == 0, words
        return time.perf_counter() - began, peak / 2**20


def bench_experiment_overhead():
    """All but the searches and the report counts as overhead, the planning of each run included."""
    with tempfile.TemporaryDirectory() as folder:
        path = experiment_in(folder, 5000)
        pcg.compare(path, Path(folder, "warm"), runs=1)
        opening, experiment = timed(lambda: Experiment(Design(path, runs=500), Path(folder, "out")))
        with experiment:
            running = opening + timed(lambda: experiment.run(1, None))[0]
            reporting, results = timed(experiment.conclude)
    share = 1 - sum(row["seconds"] for row in results.runs) / running
    work = "Scheduling and storage, 1,000 runs of 5,000 evaluations"
    yield Row(work, "", duration(running), f"{share:.1%}", "< 10%", share < 0.1)
    yield Row("Their tables, figures and report", "", duration(reporting), "")


def bench_experiment_on_two_workers():
    with tempfile.TemporaryDirectory() as folder:
        path = experiment_in(folder, 20_000)
        one, two = (command(path, "--runs", 500, "--workers", n)[0] for n in (1, 2))
    yield race("`pcg compare`, 1,000 runs, two workers", "one worker", one, two, 1.7)


def bench_experiment_memory():
    with tempfile.TemporaryDirectory() as folder:
        path = experiment_in(folder, 200)
        few, many = (command(path, "--runs", n, "--workers", 1)[1] for n in (500, 5000))
    before, growth = f"1,000 runs {few:.0f} MiB", many / few - 1
    yield Row(
        "Peak memory, 10,000 runs",
        before,
        f"{many:.0f} MiB",
        f"{growth:+.0%}",
        "< 10%",
        growth < 0.1,
    )


def bench_sample_experiments():
    for sample in sorted(SAMPLES.glob("*.toml")):
        yield deadline(f"`pcg compare {sample.name}`", command(sample)[0], 120)
