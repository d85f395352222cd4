PYTHON ?= python3
BIN := .venv/bin
VENV := .venv/.installed
NODE_MODULES := extension/node_modules/.package-lock.json

.PHONY: run test test-typescript setup libraries browser extension web export teacher evaluate study \
	screenshots wire-types bench lint lint-python lint-typescript format app wheels dist

## Open a browser with the extension on a demo feed.
run: browser $(NODE_MODULES)
	cd extension && npm run build:chrome
	$(BIN)/python scripts/run_demo.py

test: setup app test-typescript
	$(BIN)/pytest --numprocesses 3 --dist loadfile

# After the builds, which rewrite files that the tests read.
test-typescript: extension web
	cd extension && npm test

setup: libraries browser

libraries: $(VENV) $(NODE_MODULES)

# The demo needs only Playwright, so `make run` does not wait for PyTorch.
$(BIN)/playwright:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet playwright

$(VENV): pyproject.toml constraints.txt | $(BIN)/playwright
	$(BIN)/pip install --quiet --constraint constraints.txt \
		--editable ".[app,postgresql,export,dev]"
	touch $@

$(NODE_MODULES): extension/package-lock.json
	cd extension && npm ci

browser: $(BIN)/playwright
	$(BIN)/python scripts/browsers.py

extension: $(NODE_MODULES)
	cd extension && npm run build

## The static page for a phone's chats: dist/web is the site, and the server serves its own copy.
web: $(NODE_MODULES)
	cd extension && npm run build:web
	rm -rf dist/web && mkdir -p dist && cp -R server/feedveil_server/phone_page dist/web

## DATA=my.csv mixes in your labels, OPEN_ONLY=1 uses openly licensed sets only,
## FORCE=1 keeps a worse bundle, and ARGS="..." passes anything else.
export: $(VENV)
	$(BIN)/feedveil export --vectors tests/vectors/vectors.json $(if $(DATA),--data "$(DATA)") \
		$(if $(OPEN_ONLY),--open-only) $(if $(FORCE),--force) $(ARGS)

teacher: $(VENV)
	$(BIN)/feedveil teacher $(ARGS)

## With no ARGS, it also rewrites docs/quality-appendix.md.
evaluate: $(VENV)
	$(BIN)/feedveil evaluate $(or $(ARGS),--page docs/quality-appendix.md)

## PAPER=002 runs one paper, PAPER=common the table of all systems, PAPER=trials the trials.
## DATA=my.csv uses your labels; without it, docs/papers.md and its appendix are refreshed.
study: $(VENV)
	$(BIN)/feedveil study $(addprefix --paper ,$(PAPER)) \
		$(if $(DATA),--data "$(DATA)",--page docs/papers.md --page docs/papers-appendix.md) $(ARGS)

## Redraw the docs' pictures of the extension.
screenshots: setup extension
	PYTHONPATH=tests:scripts $(BIN)/python tests/e2e/screenshots.py

## Write the device API's objects as TypeScript, after a change to the server's api/messages.py.
wire-types: $(VENV) $(NODE_MODULES)
	$(BIN)/python scripts/wire_types.py

## ONLY=detector runs one benchmark.
bench: setup extension web
	@set -e; for benchmark in tests/benchmarks/$(or $(ONLY),*).py; do \
		echo "== $$benchmark"; PYTHONPATH=tests:scripts $(BIN)/python $$benchmark; done

lint: lint-python lint-typescript

lint-python: $(VENV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint-typescript: $(NODE_MODULES)
	cd extension && npm run lint
	cd extension && npx biome check --config-path=. \
		$(addprefix ../server/feedveil_server/dashboard/static/,*.css *.js)

format: $(VENV) $(NODE_MODULES)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	cd extension && npx biome check --write

## The parents' program, in dist/. The release workflow runs the same two steps.
app: $(VENV) web
	$(BIN)/pyinstaller --noconfirm --log-level WARN desktop/feedveil.spec

## Check that every dependency has a wheel for each platform and Python that the docs name.
wheels: $(VENV)
	$(BIN)/python scripts/check_wheels.py

dist: $(VENV) web
	$(BIN)/python -m build --wheel
	cd extension && npm run zip && npm run zip:sources
	cp extension/.output/*.zip dist/
