"""What an experiment shows, in plain words. It claims no more than the corrected tests do."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.wording import short_number
from .analysis import EFFORT, SUCCESS, Analysis, Quantity, grouped
from .sample import Sample

_NAMES_SHOWN = 4
_FEW_RUNS = 10
_CLAIMS = {
    SUCCESS: "succeeds most often",
    EFFORT: "meets the requirements in the fewest evaluations",
}


def finding(analysis: Analysis) -> list[str]:
    """A sentence or two for each quantity, the one that answers the question first."""
    samples = analysis.samples
    runs = len(samples[0].ok)
    if not any(sample.ok.any() for sample in samples):
        misses = [f"{_named(s)}: {s.first_miss}" for s in samples if s.first_miss]
        return ["No run gave a level, so there is nothing to compare.", *misses[:_NAMES_SHOWN]]
    if len(samples) == 1:
        return [_alone(samples[0], analysis)]
    tested = [quantity for quantity in analysis.quantities if quantity.comparisons]
    tied = [q.name for q in tested if not any(pair.differs for pair in q.comparisons)]
    lines = [_verdict(quantity) for quantity in tested if quantity.name not in tied]
    if tied:
        names = _listed(tied, "or", len(tied))
        line = f"These runs show no difference between the arms in {names}."
        if runs < _FEW_RUNS:
            line += f" With only {runs} of each, even a large one can go unseen."
        # A tie on what the experiment is about is the finding.
        lines.insert(0 if tested[0].name in tied else len(lines), line)
    for twins in grouped(samples, lambda sample: (sample.arm.key, sample.arm.seed(0))):
        if len(twins) > 1:
            names = _listed(list(map(_named, twins)), "and")
            lines.append(f"{names} have the same recipe and seeds: they differ only in name.")
    return [*lines, _success_count(samples)]


def _success_count(samples: Sequence[Sample]) -> str:
    """Failures are told even where there are too few runs for a test to show them."""
    levels, runs = sum(int(s.ok.sum()) for s in samples), sum(len(s.ok) for s in samples)
    if levels == runs:
        return f"All {runs:,} runs gave a verified level."
    failing = [_named(sample) for sample in samples if not sample.ok.any()]
    none = f"; {_listed(failing, 'and')} gave none" if failing else ""
    return f"{levels:,} of {runs:,} runs gave a verified level{none}."


def _alone(sample: Sample, analysis: Analysis) -> str:
    means = [f"{q.name} {short_number(q.estimate(sample).mean)}" for q in analysis.metrics]
    averages = f", with on average {_listed(means, 'and')}" if means else ""
    return f"{_share(sample)} gave a level{averages}. Add a [vary] table to compare several arms."


def _verdict(quantity: Quantity) -> str:
    leader, *others = quantity.standings
    beaten = {c.second for c in quantity.comparisons if c.differs and c.first is leader}
    behind = [sample for sample in others if sample in beaten]
    tied = [sample for sample in others if sample not in beaten]
    extreme = "lowest" if quantity.goal == "min" else "highest"
    claim = _CLAIMS.get(quantity.name, f"gives the {extreme} {quantity.name}")
    figures = ("" if quantity.name == SUCCESS else "a mean of ") + _figure(quantity, leader)
    if behind:
        rival = _named(behind[0]) if tied or len(behind) == 1 else f"the next, {_named(behind[0])}"
        figures += f", against {_figure(quantity, behind[0])} for {rival}"
    if not tied:
        return f"{_named(leader)} {claim}: {figures}."
    names = [_named(sample) for sample in (leader, *tied)]
    if {_figure(quantity, sample) for sample in tied} == {_figure(quantity, leader)}:
        return f"{_listed(names, 'and')} share the lead on {quantity.name}: {figures}."
    contenders = _listed(names, "or")
    return f"{contenders} {claim}; these runs cannot tell which. {_named(leader)} has {figures}."


def _figure(quantity: Quantity, sample: Sample) -> str:
    if quantity.name == SUCCESS:
        return _share(sample)
    mean, failed = quantity.estimate(sample).mean, len(sample.ok) - int(sample.ok.sum())
    text = f"{mean:,.0f}" if quantity.name == EFFORT else short_number(mean)
    return f"{text} ({failed:,} of {len(sample.ok):,} runs failed)" if failed else text


def _share(sample: Sample) -> str:
    return f"{sample.ok.sum():,} of {len(sample.ok):,} runs"


def _named(sample: Sample) -> str:
    return f"“{sample.arm.name}”"


def _listed(words: Sequence[str], last: str, most: int = _NAMES_SHOWN) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} others"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]
