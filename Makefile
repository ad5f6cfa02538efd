PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: setup serve test tutorial lint bench openapi lock

setup: .venv/.filled

.venv/.filled: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --require-hashes -r requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	touch $@

serve: setup
	@echo "Try, in another terminal:"
	@echo "  curl --data-binary @examples/routing.csv 'http://127.0.0.1:$(PORT)/v1/score?format=markdown'"
	@exec $(BIN)/evaldesk serve --port $(PORT)

test: setup
	$(BIN)/pytest

# Needs curl, jq, node, npm, go, java, ruby, php and dotnet.
tutorial: setup
	TUTORIAL=all $(BIN)/pytest -v tests/test_tutorial.py

# mypy takes the package's name from its folder, so the checkout is linked under that name.
lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	@link=$$(mktemp -d) && trap 'rm -r "$$link"' EXIT && ln -s "$(CURDIR)" "$$link/evaldesk" && cd "$$link" && \
		"$(CURDIR)/$(BIN)/mypy" --config-file evaldesk/pyproject.toml --cache-dir "$(CURDIR)/.mypy_cache" -p evaldesk

# Each script exits with an error if it misses a target.
bench: setup
	@missed=0; for name in speed gate limits reconciler replies meter runner capture; do \
		echo; echo "bench/$$name.py"; $(BIN)/python bench/$$name.py || missed=1; done; exit $$missed

openapi: setup
	$(BIN)/python tests/support/spec_file.py > openapi.yaml

# Needs uv. The first file is for development. The second, for the image and the action, takes its versions from it.
lock:
	uv pip compile --quiet --universal --generate-hashes --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra dev -o requirements-dev.txt
	uv pip compile --quiet --universal --generate-hashes --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra postgres --constraint requirements-dev.txt -o requirements.txt
