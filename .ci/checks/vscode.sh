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
notices="$(python3 -c 'import zipfile; print(zipfile.ZipFile("nerode.vsix").read("extension/THIRD-PARTY-NOTICES.txt").decode())')"
for text in 'Eclipse Public License - v 2.0' 'Expat maintainers' 'Michael Daines' 'Unicode, Inc.'; do
  grep -qF "$text" <<<"$notices" || { echo "the .vsix has no notice with: $text" >&2; exit 1; }
done
npm test --silent
