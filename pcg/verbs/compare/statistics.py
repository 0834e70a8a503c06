"""Confidence intervals, tests and hypervolume, on plain arrays."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import moocore
import numpy as np
from scipy import stats

from ...core.arrays import BoolArray, FloatArray

SIGNIFICANCE = 0.05
"""The most that the chance may be of calling any two arms different when they are not."""
REFERENCE_MARGIN = 0.1


class Estimate(NamedTuple):
    """NaN where there are too few values."""

    mean: float
    low: float
    high: float


class Difference(NamedTuple):
    p: float
    effect: float
    """Vargha and Delaney's A: the chance that a run of the first has the larger value than one of
    the second, ties counting half."""


def mean_interval(values: FloatArray) -> Estimate:
    """The mean of the values that are not NaN, with Student's interval."""
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return Estimate(float(values[0]) if len(values) else math.nan, math.nan, math.nan)
    error = values.std(ddof=1) / math.sqrt(len(values))
    mean, reach = values.mean(), stats.t.ppf(1 - SIGNIFICANCE / 2, len(values) - 1) * error
    return Estimate(float(mean), float(mean - reach), float(mean + reach))


def share_interval(hits: BoolArray) -> Estimate:
    """A share, with Wilson's interval."""
    interval = stats.binomtest(int(hits.sum()), len(hits)).proportion_ci(1 - SIGNIFICANCE, "wilson")
    return Estimate(float(hits.mean()), float(interval.low), float(interval.high))


def rank_test(first: FloatArray, second: FloatArray) -> Difference:
    """Mann and Whitney's two-sided test."""
    if len(np.unique(np.concatenate([first, second]))) == 1:
        return Difference(1.0, 0.5)
    result = stats.mannwhitneyu(first, second)
    return Difference(float(result.pvalue), float(result.statistic) / len(first) / len(second))


def share_test(first: BoolArray, second: BoolArray) -> Difference:
    """Fisher's exact test."""
    table = [[int(hits.sum()), int(len(hits) - hits.sum())] for hits in (first, second)]
    effect = 0.5 + float(first.mean() - second.mean()) / 2
    return Difference(float(stats.fisher_exact(table).pvalue), effect)


def holm(p_values: Sequence[float]) -> FloatArray:
    """Holm's correction: p-values that hold for the whole family of tests at once."""
    order = np.argsort(p_values, kind="stable")
    corrected = np.empty(len(order))
    steps = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    corrected[order] = np.minimum(np.maximum.accumulate(steps), 1.0)
    return corrected


def effect_size(effect: float) -> str:
    """The customary words for A, whose steps are 0.56, 0.64 and 0.71."""
    steps = int(np.searchsorted([0.56, 0.64, 0.71], round(max(effect, 1 - effect), 9), "right"))
    return ("negligible", "small", "medium", "large")[steps]


def correlations(columns: FloatArray) -> FloatArray:
    """Spearman's coefficient for each pair of columns, none of which is constant."""
    return np.asarray(np.corrcoef(stats.rankdata(columns, axis=0), rowvar=False))


def reference_box(points: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The best corner of points that are minimised, and a reference point just past the worst."""
    best, worst = points.min(axis=0), points.max(axis=0)
    return best, worst + REFERENCE_MARGIN * np.where(worst > best, worst - best, 1.0)


def hypervolume(front: FloatArray, best: FloatArray, reference: FloatArray) -> float:
    """The share of the box from `best` to `reference` that the front dominates."""
    return float(moocore.hypervolume((front - best) / (reference - best), ref=np.ones(len(best))))
