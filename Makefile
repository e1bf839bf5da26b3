PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4
INSTALLED := .venv/installed

.PHONY: run demo test test-all check

run: $(INSTALLED)
	exec $(BIN)/python manage.py serve --open $(ARGS)

demo: $(INSTALLED)
	exec $(BIN)/python manage.py demo --open $(ARGS)

test: $(INSTALLED)
	$(PYTEST) @tests/quick.txt $(ARGS)

test-all: $(INSTALLED)
	$(PYTEST) $(ARGS)

check: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(INSTALLED): requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("adoptui needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	touch $@
