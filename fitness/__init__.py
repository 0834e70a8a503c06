"""Metrics and agents. Those of a kind or family are in `*/KIND.py`, or in any file of `*/KIND/`."""
