PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint interop

demo: $(READY)
	$(BIN)/hopsmith generate examples/harbour -n 8 --show

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Loads each export with the real library that it is for. It downloads a lot, so CI leaves it out.
interop: $(READY)
	$(PYTHON) -m venv .venv-interop
	.venv-interop/bin/pip install --quiet -r tests/interop/requirements.txt
	.venv-interop/bin/pip install --quiet --no-deps beir==2.2.0
	PYTHONPATH=tests $(BIN)/python tests/interop/write_exports.py build/interop
	HOPSMITH_EXPORTS=build/interop .venv-interop/bin/pytest --noconftest --disable-plugin-autoload tests/interop/check_loaders.py

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "Hopsmith needs Python 3.14 or later. Try: make PYTHON=python3.14")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
