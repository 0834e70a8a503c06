"""The same runs.csv wherever the runs are done, and whatever is killed on the way."""

import functools
import gc
import importlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading

import psutil
import pytest

import pcg
from pcg.verbs.compare.design import Design
from pcg.verbs.compare.running import Experiment, ExperimentError
from support.experiments import (
    EXPERIMENT,
    dask_cluster,
    levels_of,
    rows_of,
    until,
    write_experiment,
)
from support.outside import ROOT, heed_interrupts

pytestmark = pytest.mark.usefixtures("no_figures")


@pytest.fixture
def same_as_one_worker(experiment, tmp_path):
    pcg.compare(experiment, tmp_path / "one", workers=1, runs=12)

    def check(folder):
        assert rows_of(folder) == rows_of(tmp_path / "one")
        assert levels_of(folder) == levels_of(tmp_path / "one")

    return check


@pytest.mark.parametrize("kill", [False, True])
def test_two_workers(experiment, tmp_path, same_as_one_worker, monkeypatch, kill):
    monkeypatch.setenv("CUES", str(tmp_path))
    if kill:
        (tmp_path / "die").touch()
    pcg.compare(experiment, tmp_path / "two", workers=2, runs=12)
    assert (tmp_path / "died").exists() == kill
    assert not (tmp_path / f"ran-{os.getpid()}").exists()
    same_as_one_worker(tmp_path / "two")


def test_a_plug_in_that_crashes_its_worker_fails_its_own_runs_only(tmp_path):
    recipe = {"generator": "maze", "size": [9, 9], "metrics": {"crash": lambda level: os._exit(1)}}
    vary = {"objectives": {"fine": {}, "fatal": {"crash": "max"}}}
    with pytest.raises(ExperimentError, match="arm fatal, 1 run: a worker process died") as caught:
        pcg.compare(recipe=recipe, vary=vary, runs=1, measure=["turns"], workers=2, output=tmp_path)
    assert [row["status"] for row in caught.value.results.runs] == ["ok", "error"]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_kill_and_a_resume(experiment, tmp_path, same_as_one_worker, how):
    out = tmp_path / "out"
    command = [sys.executable, "-m", "pcg", "compare", experiment, "-o", out, "--runs", "9999"]
    options = {"stderr": subprocess.PIPE, "preexec_fn": heed_interrupts}
    with subprocess.Popen([*command, "--workers", "2"], **options) as process:
        until(lambda: len(list(out.glob("levels/*.json"))) > 3)
        workers = psutil.Process(process.pid).children()
        process.send_signal(how)
        assert process.wait() == (130 if how == signal.SIGINT else -how)
        assert b"Traceback" not in process.stderr.read()
    until(lambda: not any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers))
    assert pcg.compare(experiment, out, workers=1, runs=12).computed < 48
    same_as_one_worker(out)


def test_a_dask_cluster(experiment, tmp_path, same_as_one_worker):
    (cues := tmp_path / "cluster").mkdir()
    with dask_cluster(cues, workers=2) as (address, scheduler, workers):
        pcg.compare(experiment, tmp_path / "whole", scheduler=address, runs=12)
        same_as_one_worker(tmp_path / "whole")
        # Each worker ran its own copy of the plug-in, and not the one beside the experiment.
        assert all((cues / f"ran-{w.pid}").read_text().startswith(str(cues)) for w in workers)

        # An edit to a data file reaches them, as does a plug-in named by its absolute path.
        text = EXPERIMENT.replace("../shared/mine", f"{tmp_path}/shared/mine")
        write_experiment(tmp_path, text)
        (tmp_path / "shared/factor.txt").write_text("0")
        edited = pcg.compare(experiment, tmp_path / "edited", scheduler=address, runs=2)
        assert {row["corners"] for row in edited.runs} == {0}
        assert all(path.read_text().startswith(str(cues)) for path in cues.glob("ran-*"))

        (cues / "die").touch()
        pcg.compare(write_experiment(tmp_path), tmp_path / "maimed", scheduler=address, runs=12)
        assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}
        same_as_one_worker(tmp_path / "maimed")

        command = [sys.executable, "-m", "pcg", "compare", experiment, "-o", tmp_path / "cut"]
        command += ["--runs", "9999", "--scheduler", address]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            until(lambda: list(tmp_path.glob("cut/levels/*.json")))
            scheduler.kill()
            errors = process.communicate(timeout=90)[1]
        assert process.returncode == 2
        assert "the connection was lost" in errors and "Traceback" not in errors


@pytest.mark.slow
def test_templates_reach_a_dask_worker(tmp_path):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    keys = {"recipe": str(tmp_path / "samples/recipes/starship.toml"), "runs": 3}
    pcg.compare(keys, tmp_path / "here", workers=1)
    with dask_cluster(tmp_path, workers=1) as (address, _, _):
        design = Design(keys)
        with Experiment(design, tmp_path / "there") as underway:
            # By the time that the first run is back, the originals are no longer needed.
            vanish = functools.partial(shutil.rmtree, tmp_path / "samples", ignore_errors=True)
            underway.run(None, address, advance=vanish)
            underway.write_results()
    assert len(levels_of(tmp_path / "there")) == 3
    assert levels_of(tmp_path / "there") == levels_of(tmp_path / "here")


def test_a_scheduler_without_workers(experiment, tmp_path, monkeypatch):
    monkeypatch.setattr("pcg.jobs.cluster.PATIENCE_SECONDS", 0.2)
    (tmp_path / "cluster").mkdir()
    with (
        dask_cluster(tmp_path / "cluster", workers=0) as (address, _, _),
        pytest.raises(pcg.InputError, match="no workers"),
    ):
        pcg.compare(experiment, tmp_path / "out", scheduler=address)


@pytest.mark.parametrize("state", ["closed", "silent", "misspelt"])
def test_an_unreachable_scheduler(cli, experiment, monkeypatch, state):
    monkeypatch.setattr("pcg.jobs.cluster.CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if state == "silent":
            ours.listen()
        address = f"{'tpc' if state == 'misspelt' else 'tcp'}://127.0.0.1:{ours.getsockname()[1]}"
        result = cli("compare", experiment, "-o", "out", "--scheduler", address)
    assert result.exit_code == 2
    assert result.stderr.startswith(f"error: scheduler {address}: cannot reach it")

    # Dask holds this lock while it starts the next client, when garbage may be collected too.
    del result
    collecting = threading.Thread(target=gc.collect, daemon=True)
    with importlib.import_module("distributed.utils").LoopRunner._lock:
        collecting.start()
        collecting.join(30)
        assert not collecting.is_alive()


def test_without_dask_it_says_what_to_install(experiment, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(pcg.InputError, match=r"pcg-toolkit\[cluster\]"):
        pcg.compare(experiment, tmp_path / "out", scheduler="unused")
