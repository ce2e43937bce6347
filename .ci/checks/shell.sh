#!/usr/bin/env bash
# Lints the shell scripts.
set -euo pipefail
source .ci/tools.sh
need_debian shellcheck

git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
