#!/usr/bin/env bash
# Lints, type-checks and tests the reward module. It needs go, python3, ruff and mypy on the PATH.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

ruff check --no-cache .
ruff format --no-cache --diff .
mypy --strict --cache-dir "$scratch/mypy" make24_reward.py

go build -o "$scratch/make24" ../../cmd/make24
PATH="$scratch:$PATH" python3 -B -m unittest
