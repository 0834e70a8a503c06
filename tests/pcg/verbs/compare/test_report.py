"""The report, as a browser sees it."""

import re
import subprocess
from xml.etree import ElementTree

import pytest

import pcg
from support.experiments import levels_of, rows_of
from support.outside import ROOT, program

MAZE = {"generator": "maze", "size": [15, 15], "search": {"budget": 600}}
TWO_GOALS = {"path_length": "max", "dead_ends": "max"}

# Run in the page: what was drawn, and whether anything sticks out sideways.
PROBE = """<script>onload = () => document.title = [
  document.images.length, [...document.images].filter(image => image.naturalWidth).length,
  document.documentElement.scrollWidth <= innerWidth, document.scripts.length]</script>"""


def test_it_has_every_section_and_draws_in_chromium(tmp_path):
    hostile = '=<script>x</script> $\\frac{"$ 迷'
    searches = {"nsga2": {"algorithm": "nsga2"}, hostile: {"algorithm": "random"}}
    recipe = MAZE | {"objectives": TWO_GOALS, "require": {"turns": {"min": 12}}}
    keys = {"recipe": recipe, "runs": 10, "vary": {"search": searches}, "question": "<b>Which?"}
    results = pcg.compare(keys, tmp_path)
    assert results.finding[0].startswith("“nsga2” gives the highest hypervolume")
    page = results.report.read_text()
    sections = "finding results success convergence range correlations fronts gallery tests arms"
    assert re.findall(r' id="(\w+)"', page) == sections.split()
    assert not re.search(r'(src|href)="(?!data:|#)|url\(|@import|<b>Which', page)
    assert rows_of(tmp_path)[-1]["search"] == f"'{hostile}"
    assert len(levels_of(tmp_path)) == 20
    figures = list((tmp_path / "figures").glob("*.svg"))
    assert len(figures) == 5
    assert hostile in ElementTree.parse(tmp_path / "figures/fronts.svg").getroot().itertext()

    (tmp_path / "probed.html").write_text(page.replace("</body>", f"{PROBE}</body>"))
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--no-proxy-server"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    command = [program("chromium"), *flags, "--dump-dom", (tmp_path / "probed.html").as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert "<title>11,11,true,1</title>" in shown


@pytest.mark.parametrize(
    ("keys", "opening"),
    [
        ({"recipe": MAZE, "runs": 1}, "1 of 1 runs gave a level"),
        (
            {"recipe": MAZE | {"require": {"turns": 95}}, "runs": 2, "vary": {"seed": [1, 2]}},
            "No run gave a level",
        ),
        (
            {
                "recipe": {
                    "generator": "vector.reals",
                    "plugins": [str(ROOT / "tests/support/toy.py")],
                    "objectives": {"miss": "min", "first": "max", "last": {"target": 2}},
                    "search": {"budget": 4},
                },
                "runs": 101,
                "vary": {"seed": [1, 2]},
            },
            "These runs show no difference between the arms in hypervolume",
        ),
    ],
    ids=["one run", "no level", "many runs of a kind without pictures"],
)
def test_odd_experiments_still_get_a_report(tmp_path, keys, opening):
    results = pcg.compare(keys, tmp_path, workers=1)
    assert results.finding[0].startswith(opening)
    text = re.sub(r"data:[^\"]*", "", results.report.read_text())
    assert opening in text and not re.search(r"\b(nan|inf|None)\b", text)
