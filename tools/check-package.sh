#!/usr/bin/env bash
# Runs R CMD check --as-cran with the first R on the PATH, and fails on an error, a warning or a
# note. The manual is checked where there are LaTeX and HTML Tidy, and the network is used only if
# ONLINE is set. Arguments go to R CMD check.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# The package must pass for someone who has no real data.
unset SKILLCAST_DATA
use_shared_flags

# The flags that R itself was built with are not the package's.
_R_CHECK_COMPILATION_FLAGS_KNOWN_=$(R CMD config --no-user-files CXX17FLAGS)
export _R_CHECK_COMPILATION_FLAGS_KNOWN_
# R would blame an example for a busy machine, so its processor time alone is judged, below.
export _R_CHECK_EXAMPLE_TIMING_THRESHOLD_=Inf
# A development version ends in .9000.
export _R_CHECK_CRAN_INCOMING_SKIP_LARGE_VERSION_=true
# R's default font for code is not in a small LaTeX.
export R_RD4PDF=times,hyper

# Leaves out the checks of URLs, DOIs, the clock, and what the repositories hold.
stay_offline() {
  local name
  export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false
  export R_REPOSITORIES="$PWD/repositories"
  mkdir -p src/contrib
  touch src/contrib/PACKAGES
  printf 'menu_name\tURL\tdefault\tsource\twin.binary\tmac.binary\n' >"$R_REPOSITORIES"
  for name in CRAN BioCsoft BioCann BioCexp; do
    printf '%s\t%s\tfile://%s\tTRUE\tTRUE\tTRUE\tTRUE\n' $name $name "$PWD" >>"$R_REPOSITORIES"
  done
}

options=(--as-cran "$@")
has pdflatex && has tidy || options+=(--no-manual)

build_tarball "$BUILD/check"
cd "$BUILD/check"
[[ -n ${ONLINE:-} ]] || stay_offline
R CMD check "${options[@]}" skillcast_*.tar.gz
awk 'NR > 1 && $2 + $3 > 5 { print; slow = 1 } END { exit slow }' skillcast.Rcheck/*-Ex.timings ||
  fail "The examples above take more than the 5 seconds that CRAN allows."
# Online, a note greets every new submission, so one is left to the reader.
grep -Eq "^Status: (OK${ONLINE:+|1 NOTE})$" skillcast.Rcheck/00check.log ||
  fail "R CMD check found the faults above."
