#!/usr/bin/env bash
# Tests both grammars, and that tree-sitter reads every spec that the server reads.
set -euo pipefail
source .ci/tools.sh
need_conda tree-sitter-cli=0.26.7

# tree-sitter keeps compiled parsers by name, so another checkout's could be taken for ours.
TREE_SITTER_LIBDIR="$(mktemp -d)"
export TREE_SITTER_LIBDIR
trap 'rm -rf "$TREE_SITTER_LIBDIR"' EXIT

(
  cd grammars
  npm ci --ignore-scripts --no-audit --no-fund --loglevel error
  npm run --silent lint
  npm test --silent

  cd tree-sitter-nerode
  # Editors compile the committed parser, so it must be what the grammar gives.
  cp -r src "$TREE_SITTER_LIBDIR/committed"
  tree-sitter generate --js-runtime native --abi 14
  diff --recursive --brief "$TREE_SITTER_LIBDIR/committed" src
  tree-sitter test
  for query in folds indents; do
    tree-sitter query "queries/$query.scm" test/queries/blocks.nerode | diff "test/queries/$query.txt" -
  done
)

cargo test --quiet --package nerode-syntax --test syntax -- --ignored tree_sitter
