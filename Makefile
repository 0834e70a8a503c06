# Each target sets up what it needs in .venv. PYTHON=python3.13 picks another interpreter.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
OTHER := .venv-other
UV_INSTALL := $(BIN)/uv pip install --quiet --python $(OTHER)

.PHONY: demo studio test test-all test-oldest test-newest lint bench bench-wide

demo: $(VENV)/.base
	$(BIN)/pcg generate maze --size 31x15 --require path_length=120
	$(BIN)/pcg generate samples/recipes/crypt.toml

studio: $(VENV)/.studio
	$(BIN)/pcg studio

test: lint
	$(BIN)/pytest -n auto --dist worksteal

test-all: lint
	$(BIN)/pytest -n auto --dist worksteal -m ''

# The tests again, with the oldest or the newest dependencies that pyproject.toml allows. The
# tests' own tools are added afterwards, since they have no floors.
test-oldest: RESOLUTION := lowest-direct
test-newest: RESOLUTION := highest
test-oldest test-newest: $(VENV)/.base
	$(INSTALL) uv
	$(PYTHON) -m venv --clear $(OTHER)
	$(UV_INSTALL) --resolution $(RESOLUTION) --only-binary :all: --no-binary pcg-toolkit \
	  -e '.[studio,cluster]'
	$(BIN)/uv pip freeze --quiet --python $(OTHER) --exclude-editable > $(OTHER)/chosen.txt
	$(UV_INSTALL) -c $(OTHER)/chosen.txt -e '.[dev]'
	$(UV_INSTALL) --no-deps -r tests/no-deps.txt
	$(OTHER)/bin/pytest -n auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict pcg generators fitness cli

bench: $(VENV)/.bench
	$(BIN)/python benchmarks/run.py $(ONLY)

bench-wide: $(VENV)/.base
	$(BIN)/python benchmarks/scaling.py $(ONLY)

$(VENV)/.base: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	touch $@

# The packages in no-deps.txt pin versions of NumPy that are older than ours, but work with it.
$(VENV)/.dev: $(VENV)/.base tests/no-deps.txt
	$(INSTALL) -e '.[dev,studio,cluster]'
	$(INSTALL) --no-deps -r tests/no-deps.txt
	touch $@

$(VENV)/.studio: $(VENV)/.base
	$(INSTALL) -e '.[studio]'
	touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(INSTALL) -e '.[bench]'
	touch $@
