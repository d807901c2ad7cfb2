#!/usr/bin/env bash
# Lints, type-checks, installs and tests the reward module. It needs go, ruff and mypy on the PATH,
# and a python3 of version 3.11 or later with pip, setuptools, datasets and pandas.
set -euo pipefail
cd "$(dirname "$0")"
module=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

ruff check --no-cache .
ruff format --no-cache --diff .
mypy --strict --cache-dir "$scratch/mypy" make24_reward.py

go build -o "$scratch/make24" ../../cmd/make24

# pip builds within the folder that it is given, so it gets a copy.
cp -R . "$scratch/source"
python3 -m pip install --quiet --no-index --no-build-isolation --root-user-action ignore --target "$scratch/installed" "$scratch/source"

# The tests import the installed module, which comes first on the path.
cd "$scratch"
PATH="$scratch:$PATH" PYTHONPATH="$scratch/installed:$module" HF_HUB_OFFLINE=1 python3 -B -m unittest test_make24_reward test_training
