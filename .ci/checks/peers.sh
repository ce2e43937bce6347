#!/usr/bin/env bash
# Lints the Python, and runs the benchmark's smallest workloads to see that OpenFst and foma count the same states.
set -euo pipefail
source .ci/tools.sh
need_debian libfst-tools foma time wamerican
need_python ruff==0.17.8 mypy==2.5.0

ruff format --no-cache --check .
ruff check --no-cache .
mypy --strict --ignore-missing-imports --cache-dir target/mypy .ci/import_circles.py server/benches/peers
cargo build --locked --bin nerode
python3 server/benches/peers/run.py --built target/debug --smallest --peers OpenFst foma --counts-only --patience 5
