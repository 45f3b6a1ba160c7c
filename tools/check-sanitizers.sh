#!/usr/bin/env bash
# Runs the tests on a build with AddressSanitizer and UBSan, and fails on any report. An argument is
# a pattern that picks test files. It needs Linux and GCC.
set -euo pipefail
source "$(dirname "$0")/common.sh"

read -ra compiler <<<"$(R CMD config CXX17)"
runtime() {
  local path
  path=$("${compiler[@]}" -print-file-name="$1")
  [[ -f $path ]] || fail "${compiler[*]} has no $1. This check needs Linux and GCC."
  echo "$path"
}
# R is not built with the sanitizers, so their runtime must come first. It looks up the C++
# library's exception handling as it starts, so that must be there too.
preload="$(runtime libasan.so) $(runtime libstdc++.so)"

export SKILLCAST_BUILD="$BUILD/sanitizers"
library="$SKILLCAST_BUILD/library"
reports="$SKILLCAST_BUILD/reports"
rm -rf "$reports"
mkdir -p "$reports"

# Eigen's own assertions find an index that is wrong but inside its allocation.
export R_MAKEVARS_USER="$SKILLCAST_BUILD/Makevars"
cat >"$R_MAKEVARS_USER" <<'END'
SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
CXX17FLAGS = -O1 -g1 -fno-omit-frame-pointer $(SANITIZERS) -UNDEBUG -UEIGEN_NO_DEBUG
LDFLAGS += $(SANITIZERS)
END
bash tools/install-package.sh "$library" --no-test-load

# Reports go to files, so that those of the tests' child processes count too. R frees nothing as it
# exits, so leaks are not looked for.
status=0
ASAN_OPTIONS="detect_leaks=0:handle_abort=1:log_path=$reports/address" \
  UBSAN_OPTIONS="print_stacktrace=1:log_path=$reports/undefined" \
  LD_PRELOAD="$preload" R_LIBS="$library${R_LIBS:+:$R_LIBS}" \
  Rscript tools/test.R "${1:-}" || status=$?
if [[ -n $(ls "$reports") ]]; then
  head -n 40 "$reports"/* >&2
  fail "The sanitizers found a fault. The whole reports are in $reports"
fi
exit $status
