"""`python -m pcg` is the `pcg` command."""

import runpy

runpy.run_module("pcg.cli.main", run_name="__main__")
