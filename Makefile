PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
READY_TO_TEST := .venv/.ready-to-test

.PHONY: book test lint benchmarks

book: $(READY)
	$(BIN)/langequity build

# The browser tests open the built book. tests/conftest.py sets the tests' groups and order.
# Each core has a process of its own, so NumPy's threads would only get in each other's way.
test: $(READY_TO_TEST) book
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder

lint: $(READY_TO_TEST)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python .ci/lint_chapters.py
	$(BIN)/mypy

benchmarks: $(READY_TO_TEST)
	$(BIN)/python -m benchmarks

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation -e .
	touch $@

$(READY_TO_TEST): requirements-dev.txt requirements-no-deps.txt $(READY)
	$(BIN)/pip install --quiet -r requirements-dev.txt
	$(BIN)/pip install --quiet --no-deps -r requirements-no-deps.txt
	touch $@
