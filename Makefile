# Each target does its own set-up, and redoes only what has changed.

PYTHON ?= python3
PORT ?= 8000

BIN := .venv/bin
# Threads only slow the small matrices here, and could change the sums that tests rely on.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest
SOURCES := $(shell find pylagoon tools/build web -name '*.py' -o -name '*.pxd' -o -name icons.txt -o -name view.js)

.PHONY: play setup site prerequisites iproute2
.PHONY: test lint test-slow test-torch test-platforms bench bench-peers

play: site
	@$(BIN)/pylagoon serve --port $(PORT)

setup: site .venv/dev-installed
	@$(BIN)/python -m tools.browser
	@$(BIN)/python -m tools.film.ffmpeg

test: setup lint
	$(PYTEST)

lint: site .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx biome ci
	npx tsc

# Installs the last commit from a wheel and from git, learns at length, and repeats the Python
# tests with bounds checks compiled into the kernels.
test-slow: setup test-torch
	$(PYTEST) -m slow --ignore tests/envs

# PyTorch is large and Ray pins an old Gymnasium, so they have an environment of their own. The
# environments' tests run there too, slow or not, which also tries that Gymnasium.
test-torch: site .venv-torch/installed iproute2
	OPENBLAS_NUM_THREADS=1 .venv-torch/bin/pytest -m "" tests/envs tests/rllib

# Needs firefox, geckodriver, xvfb-run and python3.14 on the PATH.
test-platforms: setup
	OPENBLAS_NUM_THREADS=1 SE_OFFLINE=true xvfb-run -a $(BIN)/pytest -m platforms

bench: setup
	$(BIN)/python tools/bench.py --browser

# Times the environments beside Crafter, and our PPO beside sb3-contrib's.
bench-peers: site .venv-torch/installed
	.venv-torch/bin/pip install -q --group peers
	.venv-torch/bin/python -m tools.benchmarks.envs
	.venv-torch/bin/python -m tools.benchmarks.race

site: web/vendor/manifest.json

prerequisites:
	@command -v $(PYTHON) >/dev/null || { echo "Python 3.11 or newer is needed: $(PYTHON) was not found."; exit 1; }
	@$(PYTHON) -I -c "import runpy; runpy.run_path('tools/build/prerequisites.py', run_name='__main__')"

# On Linux, the tests keep Ray in a network namespace, and `ip` brings up its loopback.
iproute2:
	@test "$$(uname)" != Linux || command -v ip >/dev/null \
		|| { apt-get update -qq && apt-get install -y -qq iproute2; } \
		|| { echo "The Ray tests need \`ip\`. Install iproute2."; exit 1; }

.venv/installed: pyproject.toml | prerequisites
	@echo "Setting up Python and compiling the kernels. The first time takes a minute or two."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q "pip>=25.1"
	$(BIN)/pip install -q --group build
	PYTHONWARNINGS=ignore $(BIN)/pip install -q --no-build-isolation -e .
	@touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/pip install -q --group dev
	@touch $@

.venv-torch/installed: pyproject.toml | prerequisites
	$(PYTHON) -m venv .venv-torch
	.venv-torch/bin/pip install -q "pip>=25.1"
	.venv-torch/bin/pip install -q --group torch
	PYTHONWARNINGS=ignore .venv-torch/bin/pip install -q --no-build-isolation -e ".[rllib,plot]"
	@touch $@

node_modules/.package-lock.json: package-lock.json | prerequisites
	npm ci

web/vendor/manifest.json: .venv/installed node_modules/.package-lock.json web/worlds $(SOURCES)
	$(BIN)/python setup.py -q build_ext --inplace
	$(BIN)/python -m tools.build.site
