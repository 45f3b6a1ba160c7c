#!/usr/bin/env bash
# Fails if a file in src/core/ includes R, the glue, or a directory that is listed after its own.
set -euo pipefail
source "$(dirname "$0")/common.sh"

directories=(support linalg kernels likelihoods inference solvers baselines simulation)

allowed=""
for directory in "${directories[@]}"; do
  allowed+="${allowed:+|}$directory"
  if grep -rnE '^ *# *include *("|<(core/|glue_|R))' "src/core/$directory" |
    grep -vE "#include \"core/($allowed)/[a-z0-9_]+\.h\""; then
    fail "src/core/$directory/ may include only core/($allowed)/."
  fi
done

if find src/core -type f \( -name '*.h' -o -name '*.cpp' \) | grep -vE "^src/core/($allowed)/"; then
  fail "Each file in src/core/ must be in one of $allowed."
fi
