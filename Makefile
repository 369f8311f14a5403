# Each target sets up its own environment in .venv, so only Python 3.11+ and make are needed.
# `make lint` also needs Node 18.18+ and npm, for the pages' scripts.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo play test lint lint-python lint-scripts lowest docs catalogue soak stops fuzz kills crowd smoke race bench train

demo: .venv/.installed
	$(BIN)/pbem demo

play: .venv/.installed
	$(BIN)/pbem play

test: .venv/.installed-test
	$(BIN)/pytest -n auto

lint: lint-python lint-scripts

lint-python: .venv/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: node_modules/.installed
	node_modules/.bin/eslint templates
	node_modules/.bin/tsc

# Tests with the oldest version of each library that pyproject.toml allows. TESTS picks some files.
lowest: .venv/.installed-lowest
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable '.[test]'
	.venv/lowest/bin/pytest $(or $(TESTS),-n auto)

docs: .venv/.installed catalogue
	$(BIN)/pbem reference > docs/cards.md
	$(BIN)/pbem reference --language zh-Hant > docs/zh-Hant/cards.md
	$(BIN)/pbem reference --language zh-Hant --rules > docs/zh-Hant/rules.md
	$(BIN)/pbem schema > docs/orders.schema.json

# With no header and no line numbers, it changes only when a message does.
catalogue: .venv/.installed
	$(BIN)/pybabel --quiet extract pbem/text --omit-header --no-location --no-wrap \
		--no-default-keywords --keywords 'say counted:1,2 Phrase Plural:1,2 Term:1c,2' \
		--output-file pbem/text/locales/pbem.pot

soak: .venv/.installed-test
	$(BIN)/python -m tests.soak 500

stops: .venv/.installed-test
	$(BIN)/python -m tests.stops 200

fuzz: .venv/.installed-test
	$(BIN)/python -m tests.fuzz 20000

kills: .venv/.installed-test
	$(BIN)/python -m tests.kills 100

crowd: .venv/.installed-test
	$(BIN)/python -m tests.crowd 30

smoke: .venv/.installed-test .venv/.installed-smoke
	xvfb-run --auto-servernum $(BIN)/python -m tests.smoke

race: .venv/.installed-test
	$(BIN)/python -m tests.race 200

bench: .venv/.installed-test
	$(BIN)/python benchmarks/speed.py

# Self-play, then games between the hand-set weights and each fit so far, and a last fit to them all.
TRAIN := $(BIN)/python training/value.py
HAND := training/hand_set.toml
GAMES := .venv/games.jsonl
FIT := .venv/fit.toml
train: .venv/.installed-train
	rm -f $(GAMES)
	$(TRAIN) play $(GAMES) $(HAND) $(HAND) train2 --games 600
	$(TRAIN) play $(GAMES) $(HAND) $(HAND) $(HAND) $(HAND) train4 --games 200
	for round in 1 2 3; do \
		$(TRAIN) fit $(GAMES) --out $(FIT) --doubt 3000 && \
		$(TRAIN) play $(GAMES) $(HAND) $(FIT) duel$$round --games 400 || exit; \
	done
	$(TRAIN) fit $(GAMES)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("pbem needs Python 3.11 or later. Try: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

node_modules/.installed: package.json
	npm install --loglevel=error --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@
