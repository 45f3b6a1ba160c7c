#!/usr/bin/env bash
# Installs an optimised build into the library given, or else the user's. It compiles in a copy,
# and reuses that copy's objects where their sources have not changed. Further arguments go to
# R CMD INSTALL.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# Only the user's own copy is built with the user's own flags.
if (($# > 0)) && [[ -z ${R_MAKEVARS_USER:-} ]]; then use_shared_flags; fi

library="${1:-$(Rscript tools/r-packages.R library)}"
staged="$BUILD/staged"
fresh="$BUILD/fresh"
log="$BUILD/install.log"

# All that an object depends on besides its own source file.
shared_inputs() {
  Rscript -e 'writeLines(c(R.version.string, sapply(c("Rcpp", "RcppEigen"), function(name)
    format(packageVersion(name)))))'
  R CMD config CXX17
  R CMD config CXX17FLAGS
  (cd "$1" && find src \( -name '*.h' -o -name Makevars \) -exec cksum {} + | sort)
}

reuse_objects() {
  local file
  while IFS= read -r file; do
    if [[ -s $staged/${file%.cpp}.o ]] && cmp -s "$staged/$file" "$fresh/$file"; then
      cp "$staged/${file%.cpp}.o" "$fresh/${file%.cpp}.o"
    fi
  done < <(cd "$fresh" && find src -name '*.cpp')
}

copy_package "$fresh"
shared_inputs "$fresh" >"$fresh/.inputs"
if cmp -s "$staged/.inputs" "$fresh/.inputs"; then reuse_objects; fi
rm -rf "$staged"
mv "$fresh" "$staged"

echo "Installing skillcast into $library (a first build takes a minute or two)"
mkdir -p "$library"
if ! R CMD INSTALL --library="$library" "${@:2}" "$staged" >"$log" 2>&1; then
  # Eigen's own warnings would bury the cause.
  grep -i -w -m 10 -A 4 error "$log" >&2 || tail -n 20 "$log" >&2
  fail "skillcast did not install. The whole log is $log"
fi
