import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pcg
from pcg.generation import Run
from pcg.recipe.goals import parse_expressions
from pcg.recipe.recipe import BatchKeys, LevelKeys


def test_expressions():
    assert parse_expressions(["a=150", "b >= 1.5", "b<=9", "c=-2..1e3"]) == {
        "a": 150,
        "b": {"min": 1.5, "max": 9},
        "c": {"min": -2, "max": 1000},
    }


@pytest.mark.parametrize("expressions", [["a>3"], ["a"], ["a=x"], ["a>=1..2"], ["a=1", "a=2"]])
def test_bad_expressions(expressions):
    with pytest.raises(pcg.InputError):
        parse_expressions(expressions)


def test_overrides_go_key_by_key_but_objectives_replace():
    recipe = pcg.Recipe(
        "maze",
        require={"turns": 5, "loops": 1},
        objectives={"spread": "max"},
        search={"algorithm": "es", "mu": 3, "budget": 10},
    )
    changed = recipe.override(
        require="loops>=2", objectives={"turns": "min"}, search={"algorithm": "ga"}
    )
    assert changed.data == {
        "generator": "maze",
        "require": {"turns": 5, "loops": {"min": 2}},
        "objectives": {"turns": "min"},
        "search": {"algorithm": "ga", "budget": 10},
    }
    assert recipe.data["require"]["loops"] == 1


def test_a_recipe_saved_on_windows_reads_the_same(tmp_path):
    text = 'generator = "maze"\n\n[require]\nloops = 2\n'
    (tmp_path / "a.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert pcg.Recipe.load(tmp_path / "a.toml").data == {
        "generator": "maze",
        "require": {"loops": 2},
    }


WORDS = st.sampled_from(
    [
        "min",
        "max",
        "target",
        "within",
        "from",
        "to",
        "goal",
        "weight",
        "draw",
        "algorithm",
        "budget",
        "mu",
        "start",
        "exit",
        "formats",
        "png",
        "route",
        "formula",
        "python",
        "path_length",
        "loops",
        "es",
        "maze",
        "0",
        "min_difference",
    ]
)
VALUES = st.recursive(
    WORDS | st.integers(-3, 50) | st.integers() | st.floats() | st.booleans() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
KEYS = st.sampled_from(LevelKeys.__struct_fields__ + BatchKeys.__struct_fields__)


@settings(max_examples=1000)
@given(st.dictionaries(KEYS, VALUES, min_size=1, max_size=2))
def test_any_recipe_is_accepted_or_refused_in_one_line(keys):
    try:
        Run(pcg.Recipe("maze").override(**keys))
    except pcg.PcgError as error:
        assert str(error)
