"""The sample experiments, and the findings that docs/experiments.md gives for them."""

import csv

import pytest

import pcg
from support.outside import ROOT

SAMPLES = {path.stem: path for path in sorted((ROOT / "samples/experiments").glob("*.toml"))}

# (quantity, the arm that is ahead, those that it is shown to beat)
FINDINGS = {
    "maze-genotypes": [("path_length", "tree", "seed;direct;positive;chromatic;negative")],
    "maze-searches": [("decisions", "es", "ga;memetic;map-elites;random")],
    "maze-fitness": [("path_length", "long", "bushy;puzzling;both")],
    "dungeon-assembly": [
        ("evaluations to a first level", "rooms, searched", "rooms, retried;tree, searched"),
        ("success rate", "rooms, searched", "templates, retried"),
    ],
    "dungeon-fitness": [
        ("difficulty", "direct", "simulated;none"),
        ("difficulty", "simulated", "none"),
        ("enemies", "direct", "simulated"),
    ],
    "track-entropies": [
        ("curvature_entropy", "corners, curvature", "corners, speed"),
        ("speed_entropy", "corners, speed", "corners, curvature"),
        ("hypervolume", "corners, both", "polar, both"),
    ],
    "track-fronts": [
        ("hypervolume", "nsga2", "weighted sum"),
        ("weighted score", "weighted sum", "nsga2"),
    ],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_it_runs(name, tmp_path, no_figures):
    results = pcg.compare(SAMPLES[name], tmp_path, runs=1, workers=1)
    assert any(row["status"] == "ok" for row in results.runs)


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_it_finds_what_the_docs_say(name, tmp_path):
    pcg.compare(SAMPLES[name], tmp_path, workers=1)
    with (tmp_path / "tests.csv").open(encoding="utf-8") as file:
        shown = {tuple(row[:3]) for row in list(csv.reader(file))[1:] if float(row[-1]) <= 0.05}
    for quantity, ahead, beaten in FINDINGS[name]:
        assert {(quantity, ahead, behind) for behind in beaten.split(";")} <= shown
