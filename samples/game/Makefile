# Needs pcg, and: pip install pygame-ce pytmx
PYTHON ?= python3

.PHONY: play levels check

play: levels
	$(PYTHON) game.py

# pcg knows what is up to date, and takes a moment to say so; make need not keep track.
levels:
	$(PYTHON) -m pcg build recipes -o levels

# For CI, if the levels are committed.
check:
	$(PYTHON) -m pcg build recipes -o levels --check
