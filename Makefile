PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: help demo test transfer tagger bench results leaderboard

help:  ## List these targets
	@grep -E '^[a-z]+:.*##' Makefile | sed -E 's/:.*## /\t/'

demo: .venv/installed  ## Train on the bundled sample and label new sentences
	$(BIN)/python train.py

test: .venv/installed-dev .venv/kenlm  ## Lint, check types and run the tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy sentilab train.py evaluate.py
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile

transfer: .venv/kenlm  ## Install what training and scoring a rewriter needs

tagger: .venv/tagger  ## Install what prompt_transfer needs, with spaCy's English model

bench: .venv/installed-bench .venv/tagger  ## Time sentilab beside its peers (BENCH=msapt/long for one row)
	$(BIN)/python -m benchmarks $(BENCH)

results: .venv/installed-dev  ## Write the tables and the plot in docs/ from results/
	$(BIN)/python -m scripts.results

leaderboard: .venv/kenlm  ## Download four published systems' Yelp outputs, and score them
	$(BIN)/python -m scripts.leaderboard

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) --editable '.[$*]'
	touch $@

.venv/kenlm: .venv/installed-transfer
	$(BIN)/python scripts/install_kenlm.py
	touch $@

# The model is not on PyPI. It comes from spaCy's releases, or else from conda-forge.
.venv/tagger: .venv/kenlm
	$(BIN)/python -m spacy download en_core_web_sm || { \
	  micromamba create --yes --quiet --no-deps --channel conda-forge --prefix "$(CURDIR)/.venv/conda" spacy-model-en_core_web_sm \
	  && mv .venv/conda/en_core_web_sm* .venv/lib/python*/site-packages; }
	touch $@
