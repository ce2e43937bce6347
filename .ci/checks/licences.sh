#!/usr/bin/env bash
# Everything that is linked into the binary, on any platform, has a permissive licence.
set -euo pipefail

permissive='(MIT|Apache-2\.0|Unicode-3\.0|BSL-1\.0|Zlib|ISC|BSD-[23]-Clause)'
status=0
while IFS='|' read -r package licence; do
  # Each side of an AND must offer one.
  while read -r choice; do
    [[ $choice =~ $permissive ]] || { echo "$package: $licence"; status=1; }
  done <<<"${licence// AND /$'\n'}"
done <<<"$(cargo tree --locked --package nerode --edges normal --target all --prefix none --format '{p}|{l}')"
exit "$status"
