"""Every command and snippet in the docs runs, page by page, in order, beside a copy of samples/.

- A block whose first line is a comment with only a file name, such as `# crypt.toml`, is saved
  under that name; in a `text` block, without that line.
- Other `python` blocks are run, and other `toml` and `json` blocks are parsed.
- In `sh` blocks, each `pcg` command must exit with 0, or as its comment says: `# exits 1`. One
  whose comment says `# not run` (a server, a long experiment) must still have valid arguments.

After a change to a plug-in's declaration: python docs/make_reference.py
"""

import json
import re
import runpy
import shlex
import shutil
import tomllib
from pathlib import Path

import click
import pytest

from pcg.cli.main import pcg
from support.outside import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run_command(line, cli):
    words = shlex.split(line, comments=True)[1:]
    target = None
    if ">" in words:
        *words, _, target = words
    words = [str(p) for w in words for p in (sorted(Path().glob(w)) if "*" in w else [w])]
    if "# not run" in line:
        pcg.get_command(click.Context(pcg), words[0]).make_context(words[0], words[1:])
        return
    result = cli(*words)
    expected = re.search(r"# exits (\d)", line)
    assert result.exit_code == (int(expected[1]) if expected else 0), f"{line}\n{result.output}"
    if target:
        Path(target).write_text(result.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_snippets_run(page, cli, tmp_path):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    names = {"__name__": "__main__"}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(r"# ([\w./-]+\.\w+)\n", text):
            path = tmp_path / named[1]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text[named.end() :] if language == "text" else text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language in ("toml", "json"):
            assert (tomllib if language == "toml" else json).loads(text)
        elif language == "sh":
            for line in text.replace("\\\n", "").splitlines():
                if line.startswith("pcg "):
                    run_command(line, cli)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose) + re.findall(r'src="([^"]+)', prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_reference_is_up_to_date():
    reference = runpy.run_path(str(ROOT / "docs/make_reference.py"))["reference"]
    assert (ROOT / "docs/reference.md").read_text("utf-8") == reference()
