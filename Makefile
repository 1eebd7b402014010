PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test check benchmarks models

demo: $(BIN)/pbd
	$(BIN)/pbd demo

test: $(INSTALLED)
	$(BIN)/pytest -n 3 --dist loadfile

check: $(INSTALLED)-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: $(INSTALLED)
	$(BIN)/python -m benchmarks

models: $(INSTALLED)-train
	$(BIN)/pbd layout train -o layout/trained \
		$(PBD_DATA)/layout/dsplus-train.jsonl.gz $(PBD_DATA)/layout/constraintlayout-train.jsonl.gz \
		--background $(PBD_DATA)/layout/rico-train.jsonl.gz
	$(BIN)/pbd layout harvest -o .venv/harvest.jsonl.gz
	$(BIN)/pbd layout train-structure -o layout/trained \
		$(PBD_DATA)/responsive/train.jsonl.gz .venv/harvest.jsonl.gz

$(BIN)/pbd: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

# The shipped models were trained with this release of torch.
$(INSTALLED)-train: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,train]' torch==2.13.0
	touch $@ $(INSTALLED)
