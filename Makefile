PYTHON ?= python3
BIN := .venv/bin
BUNDLE := annotation_server/static/app/index.html
API_TYPES := frontend/src/api/schema.d.ts

.PHONY: install run test test-back-end test-front-end test-browser lint bench lock

install: .venv/installed $(BUNDLE)

run: install
	$(BIN)/samenloop up --demo

test: test-front-end test-back-end test-browser

test-back-end: install
	$(BIN)/pytest -m "not browser"

test-front-end: install
	cd frontend && npm test

test-browser: install
	$(BIN)/pytest -m browser

lint: install $(API_TYPES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	cd frontend && npm run lint

bench: install
	$(BIN)/python -m benchmarks $(ONLY)

# After changing the dependencies in pyproject.toml.
lock:
	rm -rf build/lock
	$(PYTHON) -m venv build/lock
	build/lock/bin/pip install --quiet --editable '.[dev]'
	build/lock/bin/pip freeze --exclude-editable | sed 's/+cpu$$//' > requirements.lock
	rm -rf build/lock

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --requirement requirements.lock
	$(BIN)/pip install --no-deps --editable .
	touch $@

frontend/node_modules/.package-lock.json: frontend/package-lock.json
	cd frontend && npm ci

$(BUNDLE): frontend/node_modules/.package-lock.json $(shell find frontend/src frontend/*.* -type f ! -name schema.d.ts ! -name openapi.json)
	cd frontend && npm run build

$(API_TYPES): .venv/installed frontend/node_modules/.package-lock.json FORCE
	$(BIN)/python manage.py spectacular --settings tests.settings --format openapi-json --fail-on-warn --file frontend/openapi.json
	cd frontend && npm run api-types

FORCE:
