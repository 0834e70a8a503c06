"""Genotypes. The generator `KIND.NAME` lives in `KIND/NAME.py`."""
