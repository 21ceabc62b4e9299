PYTHON ?= python3
BIN := .venv/bin
# pip builds each environment from pyproject.toml, and a stamp file says which extras it has.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# Many tests start mq as a process, and each would compile it afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo serve site test lint webkit bench soak install-check windows

demo: .venv/.base
	$(BIN)/mq new game.jsonl --players 3 --seed 7 --force
	$(BIN)/mq auto game.jsonl
	$(BIN)/mq replay game.jsonl --to 42

serve: .venv/.serve
	$(BIN)/mq serve live.jsonl --bots blue,green --pack deep --hints $(FLAGS)

site: .venv/.base node_modules
	$(BIN)/python -m mqweb.site build/site

test: .venv/.dev node_modules
	$(BIN)/pytest -q -rfEs --numprocesses auto --dist worksteal

lint: .venv/.dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

webkit: .venv/.dev node_modules
	xvfb-run --auto-servernum --server-args="-screen 0 1400x1000x24" $(BIN)/pytest -q tests/webkit

bench: .venv/.bench
	$(BIN)/python -m benchmarks
	$(BIN)/python -m benchmarks.commands

soak: .venv/.dev
	$(BIN)/pytest -q -m hypothesis --hypothesis-profile soak --numprocesses auto
	$(BIN)/python -m tests.conformance.soak
	MQ_SOAK=1 $(BIN)/pytest -q tests/live/test_offers.py tests/live/test_whole_game.py
	$(BIN)/python -m tests.game.soak 20

install-check: .venv/.dev
	PATH="$(CURDIR)/$(BIN):$$PATH" bash .ci/install-check wheel sdist extras git lowest

windows: .venv/.base
	PATH="$(CURDIR)/$(BIN):$$PATH" bash .ci/windows

node_modules: package.json
	npm install --silent --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.dev .venv/.bench .venv/.serve: .venv/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[$*]'
	touch $@
