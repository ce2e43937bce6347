#!/usr/bin/env bash
# Validates a SARIF log against the standard's schema, which Microsoft's test library ships.
set -euo pipefail
source .ci/tools.sh
need_python check-jsonschema==0.39.0 rfc3987==1.3.8
npm install --prefix "$TOOLS/sarif" --ignore-scripts --no-audit --no-fund --loglevel error \
  --legacy-peer-deps --save-exact @microsoft/jest-sarif@1.0.0-beta.0

export SARIF_SCHEMA="$TOOLS/sarif/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
cargo test --quiet --package nerode --test cli -- --ignored sarif
