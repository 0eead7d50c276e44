PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# Every test worker would otherwise compile the source and the tests again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint test-quick test-real test-slow test-server tables docs bench

# Status 3 says that some episodes are unresolved, as is usual on so small a model.
run: .venv/.product
ifdef ARGS
	$(BIN)/memharm run $(ARGS) || test $$? = 3
else
	$(BIN)/memharm run first --out runs/first || test $$? = 3
	$(BIN)/memharm show runs/first
endif

test: .venv/.dev
	@$(MAKE) --no-print-directory --jobs 2 lint test-quick

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-quick: .venv/.dev
	$(BIN)/pytest -n 3 --dist worksteal

test-real: .venv/.dev
	$(BIN)/pytest -m "(real or bulk) and not slow and not embedded" -n 3 --dist worksteal
	$(BIN)/pytest -m embedded

test-slow: .venv/.dev
	$(BIN)/pytest -m slow -n 2

test-server: .venv/.dev
	$(BIN)/pytest -m server

tables: .venv/.product
	$(BIN)/memharm tables $(RUN) --out tables

docs: .venv/.product
	$(BIN)/python docs/make_reference.py

bench: .venv/.bench
	$(BIN)/python bench/run.py $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "memharm needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing memharm into .venv"
	$(INSTALL) --editable .
	@touch $@

.venv/.dev .venv/.bench: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) uv
	$(BIN)/uv pip install --quiet --python .venv --compile-bytecode --constraint constraints.txt \
		--editable '.[$(subst .,,$(@F))]'
	@touch $@
