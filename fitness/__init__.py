"""Metrics and agents. Those of a kind or family live in `*/KIND.py` or `*/KIND_*.py`."""
