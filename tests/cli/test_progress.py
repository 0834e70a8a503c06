import logging
from types import SimpleNamespace

import click

from pcg.cli import progress


def test_the_time_left_leaves_out_starting_up_and_compiling(monkeypatch, capsys):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    with (
        progress.compile_notice() as notice,
        click.Context(click.Command("pcg"), obj=notice),
        progress.Progress(1) as bar,
    ):
        for clock.now, evaluations in ((30, 1), (60, 100), (70, 200)):
            if evaluations == 100:
                logging.getLogger("pcg.compile").info("compiling")
            bar.watch(SimpleNamespace(evaluations=evaluations, limit=1000))
    assert capsys.readouterr().err.splitlines()[1:] == [
        "0 of 1 levels, 200 of at most 1,000 evaluations, about 1:20 left"
    ]
