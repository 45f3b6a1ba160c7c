#!/usr/bin/env bash
# Fails if an include runs the wrong way, or the compiler warns about our own C++. The build is the
# tests' own, so ccache can replay it, warnings and all.
set -euo pipefail
source "$(dirname "$0")/common.sh"

bash tools/check-includes.sh

use_shared_flags
copy_package "$BUILD/warnings"
cd "$BUILD/warnings"
mkdir library
R CMD INSTALL --libs-only --no-test-load --library=library . >install.log 2>&1 ||
  fail "skillcast did not compile. The log is $PWD/install.log"
if grep -E ': warning:|\[-W' install.log | grep -v '^RcppExports\.cpp:'; then
  fail "The compiler warned. The whole log is $PWD/install.log"
fi
