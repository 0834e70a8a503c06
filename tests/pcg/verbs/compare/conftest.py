import pytest

from support.experiments import write_experiment


@pytest.fixture
def experiment(tmp_path):
    return write_experiment(tmp_path)


@pytest.fixture
def no_figures(monkeypatch):
    """They take most of a small experiment's time."""
    monkeypatch.setattr(
        "pcg.verbs.compare.figures.figures",
        lambda analysis: {"fronts": b""} if analysis.fronts else {},
    )
