"""File formats. The format `NAME` lives in `NAME.py` or `NAME_*.py`."""
