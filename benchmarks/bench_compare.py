"""What experiments cost beyond their searches, how they scale, and how long the samples take.

If PCG_BENCH_KEEP names a folder, each sample's output is left there, in a folder of its name.
"""

import os
import shutil
import tempfile
from pathlib import Path

from harness import PCG, Row, deadline, duration, race, timed, usage

import pcg
from pcg.verbs.compare.design import Design
from pcg.verbs.compare.running import Experiment

SAMPLES = Path(__file__).parents[1] / "samples/experiments"
BUDGET = 7500

EXPERIMENT = """
[recipe]
generator = "maze"
size = [{size}, {size}]
search = {{ budget = {budget} }}

[vary.objectives]
long = {{ path_length = "max" }}
bushy = {{ dead_ends = "max" }}
"""


def experiment_in(folder, size, budget):
    path = Path(folder, "experiment.toml")
    path.write_text(EXPERIMENT.format(size=size, budget=budget))
    return path


def command(experiment, *flags, keep=None):
    """The seconds of the whole command in a fresh folder, and its peak MB.

    The output is copied to `keep` afterwards, so that a second benchmark cannot resume from it.
    """
    with tempfile.TemporaryDirectory() as out:
        seconds, used = timed(lambda: usage(PCG, "compare", experiment, "-o", out, *flags))
        if keep:
            shutil.copytree(out, keep, dirs_exist_ok=True)
        return seconds, used.megabytes


def phases(path, out, workers):
    """The seconds of 1,000 runs and of their report, and the results."""
    opening, experiment = timed(lambda: Experiment(Design(path, runs=500), out))
    with experiment:
        running, _ = timed(lambda: experiment.run(workers, None))
        return opening + running, *timed(experiment.write_results)


def bench_experiment_overhead_and_workers():
    """All but the searches and the report counts as overhead, the planning of each run included.

    The race includes the workers' start and the report.
    """
    with tempfile.TemporaryDirectory() as folder:
        path = experiment_in(folder, size=33, budget=BUDGET)
        pcg.compare(path, Path(folder, "warm"), runs=1)
        running, reporting, results = phases(path, Path(folder, "one"), 1)
        two = sum(phases(path, Path(folder, "two"), 2)[:2])
    share = 1 - sum(row["seconds"] for row in results.runs) / running
    work = f"Scheduling and storage, 1,000 runs of {BUDGET:,} evaluations"
    yield Row(work, "", duration(running), f"{share:.1%}", "< 10%", share < 0.1)
    yield Row("Their tables, figures and report", "", duration(reporting), "")
    yield race("Those runs and their report, two workers", "one", running + reporting, two, 1.7)


def bench_experiment_memory():
    with tempfile.TemporaryDirectory() as folder:
        path = experiment_in(folder, size=11, budget=64)
        few, many = (command(path, "--runs", n, "--workers", 1)[1] for n in (500, 5000))
    before, growth = f"1,000 runs {few:.0f} MB", many / few - 1
    yield Row(
        "Peak memory, 10,000 runs",
        before,
        f"{many:.0f} MB",
        f"{growth:+.0%}",
        "< 10%",
        growth < 0.1,
    )


def bench_sample_experiments():
    kept = os.environ.get("PCG_BENCH_KEEP")
    for sample in sorted(SAMPLES.glob("*.toml")):
        seconds, _ = command(sample, keep=kept and Path(kept, sample.stem))
        yield deadline(f"`pcg compare {sample.name}`", seconds, 120)
