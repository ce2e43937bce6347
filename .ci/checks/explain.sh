#!/usr/bin/env bash
# Compiles the LaTeX of `nerode explain`, lints its stepper, and drives its HTML page in Chromium.
set -euo pipefail
source .ci/tools.sh
need_debian texlive-latex-base texlive-pictures graphviz chromium fonts-liberation fonts-dejavu-core
# For its Node.js.
need_conda code-server=4.114.0
cargo test --quiet --package nerode-explain --test explain -- --ignored
cargo build --quiet --package nerode

# The extension shows the same stepper, so it has the tools, and its own check covers the types.
extension="$PWD/editors/vscode"
npm ci --prefix "$extension" --no-audit --no-fund --loglevel error
PATH="$extension/node_modules/.bin:$PATH"
(
  cd server/crates/explain/stepper
  eslint --config "$extension/eslint.config.mjs" stepper.js
  prettier --config "$extension/package.json" --check --log-level warn .
)
node --test-reporter=spec "$extension/test/explainPage.mjs"
