PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: help demo test bench results leaderboard

help:  ## List these targets
	@grep -E '^[a-z]+:.*##' Makefile | sed -E 's/:.*## /\t/'

demo: .venv/installed  ## Train on the bundled sample and label new sentences
	$(BIN)/python train.py

test: .venv/installed-dev  ## Lint, check types and run the tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy sentilab train.py evaluate.py
	$(BIN)/pytest -q

bench: .venv/installed-bench  ## Time sentilab beside its peers (BENCH=prediction for one benchmark)
	$(BIN)/python -m benchmarks $(BENCH)

results: .venv/installed-dev  ## Write the tables and the plot in docs/results.md from results/
	$(BIN)/python -m scripts.results

leaderboard: .venv/installed-transfer  ## Download four published systems' Yelp outputs, and score them
	$(BIN)/python -m scripts.leaderboard

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) --editable '.[$*]'
	touch $@
