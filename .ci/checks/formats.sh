#!/usr/bin/env bash
# Gives each format to the program that it is for.
set -euo pipefail
source .ci/tools.sh
need_debian graphviz libfst-tools foma texlive-latex-base texlive-pictures
need_python aalpy==2.0.0

export NODE_PATH="$TOOLS/mermaid/node_modules"
npm install --prefix "$TOOLS/mermaid" --ignore-scripts --no-audit --no-fund --loglevel error \
  --save-exact mermaid@13.0.0 jsdom@26.1.0

cargo test --quiet --package nerode-formats --test formats -- --ignored
