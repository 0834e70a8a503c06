"""Outside programs and data. Where one is missing, a test skips; under CI, it fails."""

import importlib
import os
import shutil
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
