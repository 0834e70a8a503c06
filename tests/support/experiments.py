"""Small experiments on disk, and a real Dask cluster on loopback."""

import contextlib
import csv
import json
import os
import subprocess
import sys
import time

PLUGIN = '''
import os, signal
from pathlib import Path

def corners(level):
    """Reads a file beside this one. On cue, it notes where it runs, or kills its process."""
    if cues := os.environ.get("CUES"):
        Path(cues, f"ran-{os.getpid()}").write_text(__file__)
        try:
            Path(cues, "die").rename(Path(cues, "died"))
        except FileNotFoundError:
            pass
        else:
            os.kill(os.getpid(), signal.SIGKILL)
    return level.metrics["turns"] * int(Path(__file__).with_name("factor.txt").read_text())

def fragile(level):
    raise RuntimeError("no good")
'''

EXPERIMENT = """
runs = 4
seed = 1
measure = ["path_length", "dead_ends", "corners"]
files = ["../shared/factor.txt"]

[recipe]
generator = "maze"
size = [15, 15]
search = { budget = 300 }
metrics.corners = { python = "../shared/mine.py:corners" }
metrics.fragile = { python = "../shared/mine.py:fragile" }

[vary.search]
es = { algorithm = "es" }
ga = { algorithm = "ga" }

[vary.objectives]
long = { path_length = "max" }
bushy = { dead_ends = "max" }
"""


def write_experiment(folder, text=EXPERIMENT):
    files = {"study/trial.toml": text, "shared/mine.py": PLUGIN, "shared/factor.txt": "2"}
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder / "study/trial.toml"


def rows_of(folder):
    """runs.csv without its timings."""
    with (folder / "runs.csv").open(encoding="utf-8", newline="") as file:
        return [{k: v for k, v in row.items() if k != "seconds"} for row in csv.DictReader(file)]


def levels_of(folder):
    return {path.name: path.read_bytes() for path in (folder / "levels").glob("[!.]*")}


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def dask_cluster(folder, workers):
    """The address of a `dask scheduler`, its process, and those of its `dask worker`s."""
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    found = folder / "scheduler.json"
    processes = []

    def start(*args):
        command = [sys.executable, "-m", "dask", *args, *local, "--scheduler-file", found]
        environment = os.environ | {"CUES": str(folder), "TMPDIR": str(folder)}
        with (folder / "dask.log").open("a") as log:
            processes.append(subprocess.Popen(command, cwd=folder, env=environment, stderr=log))

    try:
        start("scheduler", "--port", "0")
        for _ in range(workers):
            start("worker", "--no-nanny", "--nthreads", "1")
        until(lambda: (folder / "dask.log").read_text().count("Registered to") == workers)
        until(lambda: found.exists() and found.read_text().rstrip().endswith("}"))
        yield json.loads(found.read_text())["address"], processes[0], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()
