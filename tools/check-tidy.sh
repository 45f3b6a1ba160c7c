#!/usr/bin/env bash
# Runs clang-tidy on the core. Arguments pick files, as in core/inference/mode.cpp.
set -euo pipefail
source "$(dirname "$0")/common.sh"

read -ra flags <<<"$(sed -n 's/^PKG_CPPFLAGS *= *//p' src/Makevars) -std=c++17 -DNDEBUG"
while IFS= read -r directory; do flags+=(-isystem "$directory"); done < <(foreign_headers)
cd src
# Without carets, clang does not print a count of the warnings that it hid in Eigen.
if (($# > 0)); then printf '%s\0' "$@"; else own_cpp core '*.cpp'; fi |
  xargs -0 -P "$JOBS" -I {} clang-tidy --quiet {} -- "${flags[@]}" -fno-caret-diagnostics
