PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-windows test-lowest check benchmarks models installed

demo:
	$(PYTHON) start.py

test:
	$(PYTHON) start.py test

# Wine has no UI Automation and no browser, so it runs the tests of keys, files and form macros.
test-windows:
	.ci/windows -m pytest tests/tui/test_macros.py $(addprefix tests/pbd/test_,\
		platforms.py macro_files.py macro_privacy.py trace.py)

# With the oldest release of each dependency that pyproject.toml allows. It needs uv.
test-lowest:
	uv venv --quiet --clear --python $(PYTHON) .venv/lowest
	uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable '.[all]'
	uv pip install --quiet --python .venv/lowest --editable '.[dev]'
	uv pip install --quiet --python .venv/lowest --resolution lowest-direct --upgrade --editable '.[all]'
	.venv/lowest/bin/pytest -n 3 --dist loadfile

installed:
	$(PYTHON) start.py train

check: installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: installed
	$(BIN)/python -m benchmarks

models: installed
	$(BIN)/pbd layout train -o layout/trained \
		$(PBD_DATA)/layout/dsplus-train.jsonl.gz $(PBD_DATA)/layout/constraintlayout-train.jsonl.gz \
		--background $(PBD_DATA)/layout/rico-train.jsonl.gz
	$(BIN)/pbd layout harvest -o .venv/harvest.jsonl.gz
	$(BIN)/pbd layout train-structure -o layout/trained \
		$(PBD_DATA)/responsive/train.jsonl.gz .venv/harvest.jsonl.gz
