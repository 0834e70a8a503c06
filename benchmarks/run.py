"""Runs every `bench_*` function of every `bench_*.py` here, and prints a Markdown table.

`python benchmarks/run.py maze paths` runs only those whose file or function name has such a word.
"""

import importlib
import os
import sys
from pathlib import Path

from harness import MissingPeerError


def main(words):
    # Commands are timed with their bytecode cached, as pip leaves ours and the peers'.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    left_out = []
    print("| work | peer | pcg | result | target | met |\n|---|---|---|---|---|---|")
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        for name, benchmark in vars(importlib.import_module(path.stem)).items():
            chosen = not words or any(word in f"{path.stem} {name}" for word in words)
            if not (name.startswith("bench_") and chosen):
                continue
            try:
                for row in benchmark():
                    met = {True: "yes", False: "**no**", None: ""}[row.met]
                    cells = row.work, row.peer, row.ours, row.result, row.target, met
                    print(f"| {' | '.join(cells)} |", flush=True)
            except MissingPeerError as error:
                left_out.append(f"{name} (needs {error})")
    if left_out:
        print(f"\nLeft out, because a peer is not installed: {', '.join(left_out)}")


if __name__ == "__main__":
    main(sys.argv[1:])
