PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test check benchmarks models installed

demo:
	$(PYTHON) start.py

test:
	$(PYTHON) start.py test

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
