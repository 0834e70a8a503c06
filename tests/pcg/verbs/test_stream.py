import itertools
import threading

import pytest

import pcg
from pcg import CancelledError, stream
from support.mazes import confirm_level

SMALL = {"size": (15, 11), "seed": 5, "objectives": {}}
LONG = SMALL | {"objectives": {"path_length": "max"}, "search": {"budget": 10**9}}


def test_a_stream_is_lazy_and_gives_what_generate_gives():
    seen = []
    levels = stream("maze", **SMALL, watch=seen.append)
    assert seen == []
    first = list(itertools.islice(levels, 5))
    assert {progress.index for progress in seen} == {0, 1, 2, 3, 4}
    assert first == pcg.generate("maze", **SMALL, count=5)
    assert next(stream("maze", **SMALL, start=3)) == first[3]


def test_past_the_count_a_ramp_stays_at_its_end():
    levels = stream("maze", **SMALL, count=3, require={"path_length": {"from": 10, "to": 30}})
    assert [len(next(levels).solution) for _ in range(5)] == [10, 20, 30, 30, 30]


def test_it_is_endless_even_when_there_are_only_four_levels():
    ends = {"start": (1, 1), "exit": (3, 3)}
    levels = stream("maze.seed", size=(5, 5), seed=1, options=ends, memory=2)
    tiles = [next(levels).tiles for _ in range(50)]
    assert all(len(set(tiles[at : at + 3])) == 3 for at in range(48))


def test_a_stream_goes_on_after_a_level_that_fails():
    hard = {1: {"require": {"path_length": 68}, "search": {"budget": 1}}}
    levels = stream("maze", **SMALL, level=hard)
    next(levels)
    with pytest.raises(pcg.GenerationError, match="level 1: no maze met"):
        next(levels)
    assert next(levels).provenance["index"] == 2


def test_watching_shows_the_climb_and_changes_nothing():
    keys, lengths = LONG | {"search": {"budget": 1500}}, []
    [level] = pcg.generate("maze", **keys, watch=lambda p: lengths.append(len(p.best().solution)))
    assert lengths == sorted(lengths)
    assert lengths[0] < lengths[-1] == len(level.solution)
    assert [level] == pcg.generate("maze", **keys)


def test_another_thread_cancels_it_and_what_was_found_is_kept():
    cancel, begun = threading.Event(), threading.Event()
    threading.Thread(target=lambda: begun.wait(60) and cancel.set()).start()
    with pytest.raises(CancelledError) as caught:
        pcg.generate(
            "maze",
            **LONG,
            count=2,
            level={0: {"objectives": {}}},
            cancel=cancel,
            watch=lambda progress: progress.index and begun.set(),
        )
    assert len(caught.value.levels) == 1
    assert confirm_level(caught.value.best)


def test_a_cancelled_stream_takes_up_the_same_level_again():
    cancel = threading.Event()
    levels = stream("maze", **SMALL, cancel=cancel)
    cancel.set()
    with pytest.raises(CancelledError):
        next(levels)
    cancel.clear()
    assert [next(levels)] == pcg.generate("maze", **SMALL)


def test_mistakes_are_named():
    with pytest.raises(pcg.InputError, match="start: expected a whole number >= 0"):
        stream("maze", start=-1)
    with pytest.raises(pcg.InputError, match="workers"):
        pcg.generate("maze", workers=2, watch=print)
    with pytest.raises(pcg.PluginError, match="watch raised ZeroDivisionError"):
        pcg.generate("maze", **SMALL, watch=lambda _: 1 / 0)
