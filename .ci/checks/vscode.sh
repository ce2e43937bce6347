#!/usr/bin/env bash
# Lints the extension, packages it, and drives the .vsix in real VS Code (code-server in Chromium).
set -euo pipefail
source .ci/tools.sh
need_debian chromium fonts-liberation fonts-dejavu-core procps
# This also puts the Node.js that code-server needs first on PATH.
need_conda code-server=4.114.0
cargo build --quiet --package nerode

cd editors/vscode
npm ci --no-audit --no-fund --loglevel error
npm run --silent lint
npm run --silent package -- --binary ../../target/debug/nerode
npm test --silent
