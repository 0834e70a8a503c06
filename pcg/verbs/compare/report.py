"""`report.html`: one file, with its style, figures and pictures inside."""

from __future__ import annotations

import base64
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import jinja2
import numpy as np

from ... import __version__
from ...core.errors import PcgError
from ...core.goals import show
from ...core.wording import short_number
from ...formats.png import encoded
from . import statistics
from .analysis import SUCCESS, Analysis, Fronts
from .design import Design
from .figures import colour, front_name
from .sample import CURVES, Sample
from .store import Store

_PICTURE_WIDTH = 640
_PICTURE_PIXELS = 12_000
"""Shared out among the arms of a large experiment, to keep the page light."""
_TESTS_SHOWN = 100


def report(
    design: Design,
    analysis: Analysis,
    finding: Sequence[str],
    figures: Mapping[str, bytes],
    store: Store,
) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"figure": _figure, "p": _p, "size": statistics.effect_size}
    samples = analysis.samples
    width = min(_PICTURE_WIDTH, max(200, _PICTURE_PIXELS // len(samples)))
    page = environment.get_template("report.html").render(
        design=design,
        analysis=analysis,
        finding=finding,
        figures={name: _inline("image/svg+xml", data) for name, data in figures.items()},
        columns=[quantity for quantity in analysis.quantities if quantity.name != SUCCESS],
        fronts=[(front_name(n), each, _reference(each)) for n, each in enumerate(analysis.fronts)],
        colours={sample: colour(number) for number, sample in enumerate(samples)},
        gallery={sample: list(_gallery(sample, store, width)) for sample in samples},
        budgets=sorted({sample.arm.setup.budget for sample in samples}),
        same_seeds=len({sample.arm.seed(0) for sample in samples}) == 1,
        test_count=sum(len(quantity.comparisons) for quantity in analysis.quantities),
        recipe_of=_recipe_of,
        median=np.median,
        tests_shown=_TESTS_SHOWN,
        curves=CURVES,
        level=statistics.SIGNIFICANCE,
        version=__version__,
    )
    return page.encode()


def _inline(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _figure(value: float) -> str:
    return "" if math.isnan(value) else short_number(value)


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}"


def _recipe_of(sample: Sample) -> str:
    keys = sample.arm.setup.recipe.items()
    return "\n".join(f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in keys if k != "seed")


def _reference(fronts: Fronts) -> str:
    words = []
    for (name, wish), value in zip(fronts.objectives.items(), fronts.reference, strict=True):
        aside = f" away from {show(wish.targets[0])}" if wish.goal == "target" else ""
        words.append(f"{name} {short_number(-value if wish.goal == 'max' else value)}{aside}")
    return ", ".join(words)


def _gallery(sample: Sample, store: Store, width: int) -> Iterator[dict[str, Any]]:
    runs, kind = sample.best_first(), sample.arm.setup.kind
    if not runs:
        return
    first, last = ("best", "worst") if sample.arm.setup.objectives else ("quickest", "slowest")
    for title, place in {first: 0, "median": len(runs) // 2, last: -1}.items():
        level = kind.from_json(json.loads(store.level(sample.arm, runs[place]) or ""))
        level = sample.arm.setup.generator.with_art(level)
        try:
            picture = _inline("image/png", encoded(kind.picture(level, width=width, route=True)))
        except PcgError:
            return  # Not every kind can be drawn.
        yield {"title": title, "run": runs[place], "picture": picture}
