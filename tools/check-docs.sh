#!/usr/bin/env bash
# Fails unless the generated files are current, which it sees by regenerating them in a copy, and
# the reference is complete.
set -euo pipefail
source "$(dirname "$0")/common.sh"

copy="$BUILD/documented"
copy_package "$copy"
Rscript tools/document.R "$copy"

stale=false
for path in NAMESPACE man R/RcppExports.R src/RcppExports.cpp; do
  diff -ru "$path" "$copy/$path" || stale=true
done
if $stale; then fail "Generated files are out of date. Run make docs."; fi

Rscript tools/check-reference.R
