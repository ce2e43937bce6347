#!/usr/bin/env bash
# The fuzz targets are outside the workspace, so nothing else notices when they stop compiling.
set -euo pipefail

cargo fmt --manifest-path fuzz/Cargo.toml --check
# Nothing is linked, so a made-up path spares compiling libFuzzer.
export CUSTOM_LIBFUZZER_PATH="$PWD/libfuzzer.a"
cargo clippy --manifest-path fuzz/Cargo.toml --quiet --all-targets -- -D warnings
