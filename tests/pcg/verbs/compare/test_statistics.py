"""The statistics against worked examples, enumeration and scipy, and their false alarm rate."""

import csv
import itertools
import math

import numpy as np
import pytest
from scipy import stats

import pcg
from pcg.verbs.compare import statistics
from support.outside import ROOT

TOY = {"generator": "vector.reals", "plugins": [str(ROOT / "tests/support/toy.py")]}


def test_a_means_interval_by_hand_and_by_scipy():
    values = np.array([2, 4, 4, 4, np.nan, 5, 5, 7, 9])
    # The deviation is sqrt(32 / 7), and Student's t for 7 degrees of freedom is 2.3646.
    reach = 2.3646 * math.sqrt(32 / 7 / 8)
    estimate = statistics.mean_interval(values)
    assert estimate == pytest.approx((5, 5 - reach, 5 + reach), abs=1e-4)
    theirs = stats.ttest_1samp(values, 0, nan_policy="omit").confidence_interval()
    assert estimate[1:] == pytest.approx(tuple(theirs))


def test_wilsons_interval_against_its_formula():
    z, n, share = 1.959964, 30, 0.8
    centre, reach = share + z * z / (2 * n), z * math.sqrt(share * 0.2 / n + z * z / (4 * n * n))
    ends = [(centre + sign * reach) / (1 + z * z / n) for sign in (-1, 1)]
    assert statistics.share_interval(np.arange(n) < 24) == pytest.approx((share, *ends))


def test_the_rank_test_against_every_way_to_split_the_values():
    def wins(first, second):
        return sum(a > b for a in first for b in second)

    first, second = [19, 22, 16, 29, 24], [20, 11, 17, -math.inf]
    splits = [(a, set(first + second) - set(a)) for a in itertools.combinations(first + second, 5)]
    extreme = [abs(wins(*split) - 10) >= abs(wins(first, second) - 10) for split in splits]
    result = statistics.rank_test(np.array(first), np.array(second))
    assert result == pytest.approx((np.mean(extreme), 17 / 20))
    assert statistics.rank_test(np.ones(3), np.ones(4)) == (1, 0.5)


def test_fishers_test_on_the_lady_tasting_tea():
    result = statistics.share_test(np.array([1, 1, 1, 0]), np.array([1, 0, 0, 0]))
    assert result == pytest.approx((34 / 70, 0.75))


def test_holm_by_hand():
    assert statistics.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert statistics.holm([0.7, 0.6]).tolist() == [1, 1]


def test_effect_sizes_in_words():
    words = [statistics.effect_size(a) for a in (0.5, 0.56, 0.36, 0.71)]
    assert words == ["negligible", "small", "medium", "large"]


def test_correlations_match_scipy():
    table = np.random.default_rng(1).integers(0, 9, (40, 3)).astype(float)
    assert statistics.correlations(table) == pytest.approx(stats.spearmanr(table).statistic)


def test_hypervolume_of_a_staircase():
    front = np.array([[0.0, 20], [4, 10], [10, 0]])
    best, reference = statistics.reference_box(front)
    assert reference.tolist() == [11, 22]
    area = 4 * 2 + 6 * 12 + 1 * 22
    assert statistics.hypervolume(front, best, reference) == pytest.approx(area / (11 * 22))


def test_tests_csv_follows_from_runs_csv_with_failures_last(tmp_path, no_figures):
    recipe = TOY | {"require": {"miss": {"max": 25}}, "objectives": {"first": "max"}}
    vary = {"search": {str(n): {"algorithm": "random", "budget": n} for n in (100, 900)}}
    rows = pcg.compare(recipe=recipe, vary=vary, measure=["first", "last"], output=tmp_path).runs
    assert {row["status"] for row in rows[:30]} == {"ok", "infeasible"}
    with (tmp_path / "tests.csv").open() as file:
        tests = {row["quantity"]: row for row in csv.DictReader(file)}
    arms = rows[:30], rows[30:]
    ranked = [[-99 if row["first"] is None else row["first"] for row in arm] for arm in arms]
    assert float(tests["first"]["p"]) == pytest.approx(stats.mannwhitneyu(*ranked).pvalue)
    made = [[row["last"] for row in arm if row["status"] == "ok"] for arm in arms]
    assert float(tests["last"]["p"]) == pytest.approx(stats.mannwhitneyu(*made).pvalue)
    table = [[len(arm), 30 - len(arm)] for arm in made]
    assert float(tests["success rate"]["p"]) == pytest.approx(stats.fisher_exact(table).pvalue)
    least = min(tests.values(), key=lambda test: float(test["p"]))
    assert float(least["corrected_p"]) == pytest.approx(len(tests) * float(least["p"]))


@pytest.mark.parametrize("trials", [40, pytest.param(1000, marks=pytest.mark.slow)])
def test_identical_arms_are_seldom_called_different(tmp_path, no_figures, monkeypatch, trials):
    monkeypatch.setattr("pcg.verbs.compare.report.report", lambda *_: b"")
    recipe = TOY | {"objectives": {"miss": "min"}, "search": {"budget": 8}}
    alarms = 0
    for trial in range(trials):
        vary = {"seed": [2 * trial, 2 * trial + 1]}
        results = pcg.compare(recipe=recipe, vary=vary, runs=15, workers=1, output=tmp_path)
        alarms += not results.finding[0].startswith("These runs show no difference")
        alarms += len(results.finding) > 2 and "no difference" in results.finding[0]
    print(f"{alarms} false alarms in {trials} experiments")
    assert (
        stats.binomtest(alarms, trials, statistics.SIGNIFICANCE, alternative="greater").pvalue
        > 0.05
    )
