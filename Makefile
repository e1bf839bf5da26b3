PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run demo test check

run: $(INSTALLED)
	exec $(BIN)/python manage.py serve --open $(ARGS)

demo: $(INSTALLED)
	exec $(BIN)/python manage.py demo --open $(ARGS)

test: $(INSTALLED)
	$(BIN)/python -m pytest $(ARGS)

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
