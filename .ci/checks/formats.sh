#!/usr/bin/env bash
# Gives each format to the program that it is for, and reads what other programs write.
set -euo pipefail
source .ci/tools.sh
need_debian graphviz libfst-tools foma hfst lttoolbox-dev ragel mona texlive-latex-base texlive-pictures
need_python aalpy==2.0.0 automata-lib==9.2.0 coloraide==8.17.2 pygraphviz==2.0.4 transitions==0.9.3

export NODE_PATH="$TOOLS/mermaid/node_modules"
npm install --prefix "$TOOLS/mermaid" --ignore-scripts --no-audit --no-fund --loglevel error \
  --save-exact mermaid@13.0.0 jsdom@26.1.0

cargo test --quiet --package nerode-formats --test formats -- --ignored
