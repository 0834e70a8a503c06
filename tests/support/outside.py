"""Outside programs and data. Where one is missing, a test skips; under CI, it fails."""

import importlib
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def program(name):
    return shutil.which(name) or missing(f"the program {name} is not installed")


def module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(f"the Python package {name} is not installed")


def data(folder):
    """A folder of other people's files, which are kept outside the repository."""
    path = Path(os.environ.get("PCG_TEST_DATA", ROOT.parent / "shared" / "data"), folder)
    return path if path.exists() else missing(f"there is no {folder} data; set PCG_TEST_DATA")


def pcg_process(*args, env=None, **options):
    """Run the `pcg` command in a process of its own."""
    command = [sys.executable, "-m", "pcg", *map(str, args)]
    environment = os.environ | (env or {})
    return subprocess.run(command, env=environment, capture_output=True, text=True, **options)


def heed_interrupts():
    """As a `preexec_fn`: a test run that was started in the background ignores Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def refusal(*args, megabytes=1024, seconds=30, **options):
    """The message of a `pcg` command that must refuse its input within these caps.

    The cap on time counts CPU seconds, so a busy machine does not trip it.
    """

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    done = pcg_process(*args, env={"OPENBLAS_NUM_THREADS": "1"}, preexec_fn=cap, **options)
    assert done.returncode in (1, 2), done.stderr
    assert "Traceback" not in done.stderr and "out of memory" not in done.stderr, done.stderr
    return done.stderr + done.stdout
