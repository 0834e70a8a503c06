"""A build is stopped at each of its writes in turn; and several run at once."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
import threading
import time

import pytest

from pcg.output.folder import OutputFolder
from support.builds import MAZES, Project, contents, kill, survives

BEFORE = MAZES + '[output]\nformats = ["json", "txt"]'
AFTER = MAZES.replace("seed = 3\ncount = 3", "seed = 4\ncount = 2") + (
    '[output]\nformats = ["json", "csv"]'
)


def interrupt():
    raise KeyboardInterrupt


def fill_the_disk():
    """From now on, no file can grow past a few bytes: writes are really cut short."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))


def refuse_once():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.parametrize("accident", [kill, interrupt, fill_the_disk, refuse_once])
def test_an_accident_at_any_write_loses_nothing_and_the_next_build_finishes(tmp_path, accident):
    project = Project(tmp_path)
    project.write(BEFORE)
    project.written()
    edited = project.edit()
    start = shutil.copytree(project.out, tmp_path / "start")
    ends = {"start": contents(start)}
    for recipe in (BEFORE, AFTER):
        project.write(recipe)
        project.written()
        ends[recipe] = {k: v for k, v in contents(project.out).items() if k[0] != "."}
    for step in itertools.count():
        shutil.rmtree(project.out)
        shutil.copytree(start, project.out)
        project.write(AFTER)
        if survives(project, step, accident):
            break
        for name, data in contents(project.out).items():
            assert name[0] == "." or data in (end.get(name) for end in ends.values()), name
        stopped = shutil.copytree(project.out, tmp_path / f"stopped-{step}")
        # The recipe may as well be changed back before the next build.
        for recipe in (AFTER, BEFORE):
            shutil.rmtree(project.out)
            shutil.copytree(stopped, project.out)
            project.write(recipe)
            project.written()
            found = contents(project.out)
            assert found.pop(".pcg-manifest.json")
            assert found["a-001.json"] == edited
            assert found == ends[recipe]
            assert project.build(check=True).ok
    assert step > 15


def test_a_killed_build_resumes_and_two_at_once_take_turns(tmp_path):
    project = Project(tmp_path)
    project.write(MAZES.replace("count = 3", 'count = 400\noutput.formats = ["json"]'))
    project.write(MAZES, "b.toml")
    clean = project.clean()

    def start(source):
        command = [sys.executable, "-m", "pcg", "build", source, "-o", project.out]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    with start(project.recipes) as killed:
        while not (project.out / "a-020.json").exists() and killed.poll() is None:
            time.sleep(0.002)
        killed.kill()
    first = (project.out / "a-000.json").stat().st_mtime_ns
    builds = [start(project.recipes / name) for name in ("a.toml", "a.toml", "b.toml")]
    outputs = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0, 0]
    assert "a: 400 levels, up to date\n" in outputs
    assert (project.out / "a-000.json").stat().st_mtime_ns == first
    assert contents(project.out) == clean


def test_removing_the_lock_lets_no_second_writer_in(tmp_path, monkeypatch):
    """A waiter opens the lock file; its holder removes it; a third takes a new one."""
    fcntl = pytest.importorskip("fcntl")
    flock, opened, replaced, entered = fcntl.flock, *(threading.Event() for _ in range(3))

    def slow_flock(*args):
        if threading.current_thread() is waiter:
            opened.set()
            replaced.wait()
        return flock(*args)

    def wait():
        with OutputFolder(tmp_path):
            entered.set()

    waiter = threading.Thread(target=wait)
    monkeypatch.setattr(fcntl, "flock", slow_flock)
    with OutputFolder(tmp_path):
        waiter.start()
        assert opened.wait(30)
    with OutputFolder(tmp_path):
        replaced.set()
        assert not entered.wait(0.3)
    waiter.join()
    assert entered.is_set()
    assert contents(tmp_path) == {}
