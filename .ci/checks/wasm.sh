#!/usr/bin/env bash
# Only `host` reaches outside the program, and every library crate builds for WebAssembly.
set -euo pipefail
source .ci/tools.sh

# The build alone would not tell: there, `std::fs` and its like compile, and fail when they run.
cargo clippy --quiet --locked --workspace --exclude nerode-testkit -- \
  --deny clippy::disallowed_methods --deny clippy::disallowed_types

need_conda rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
cargo build --quiet --locked --workspace --exclude nerode --exclude nerode-testkit \
  --target wasm32-unknown-unknown --target-dir target/wasm
