PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-corpora lint requirements

run: $(VENV)/.installed
	$(BIN)/semsim app $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/semsim resources fetch parser encoder reader small-reader multilingual-encoder multilingual-reader parser-de parser-es
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

test-corpora: $(VENV)/.installed-dev
	$(BIN)/semsim resources fetch nltk-data
	$(BIN)/pytest -m corpora $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# No one release of onnxruntime has wheels for every system, so pip chooses within pyproject's range.
requirements: $(VENV)/.installed-dev
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
		--no-emit-package onnxruntime --custom-compile-command "make requirements" --output-file requirements.txt

$(VENV)/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("semsim needs Python 3.11 to 3.14. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	@echo "Installing semsim and its libraries. This takes a minute or two."
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	@touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[dev]'
	@touch $@
