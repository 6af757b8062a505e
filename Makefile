PYTHON ?= python3
BIN := .venv/bin
STUBS := .venv/rp2-stubs
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check install --constraint constraints.txt

.PHONY: setup demo test test-full bench lint clean

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Lammer needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[dev]'
	@# In a folder of their own, as they would hide CPython's modules from the host's type check.
	$(PIP) --upgrade --target $(STUBS) micropython-rp2-stubs
	@touch $@

demo: setup
	@$(BIN)/lammer demo

test: lint
	$(BIN)/pytest -q -n auto

test-full: lint
	$(BIN)/pytest -q -n auto -m "full or not full"

BENCHMARKS := capacity heap sync audit

bench: setup
	@for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name || exit 1; done

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file mypy-firmware.ini

clean:
	rm -rf .venv .mypy_cache .ruff_cache .pytest_cache .hypothesis build dist
