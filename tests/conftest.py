import pytest
from click.testing import CliRunner
from hypothesis import settings

from pcg.cli.main import pcg

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the `pcg` command in this process, in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        return CliRunner().invoke(pcg, [str(arg) for arg in args], catch_exceptions=False)

    return run
