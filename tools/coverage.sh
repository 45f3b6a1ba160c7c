#!/usr/bin/env bash
# Measures how many lines of R and of C++ the tests run without real data. It needs GCC.
set -euo pipefail
source "$(dirname "$0")/common.sh"

unset SKILLCAST_DATA
use_shared_flags
copy_package "$BUILD/coverage"
NOT_CRAN=true Rscript tools/coverage.R "$BUILD/coverage"
