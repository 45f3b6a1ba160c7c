# Sourced by the other scripts, which then run from the root of the project.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
BUILD="${SKILLCAST_BUILD:-$PWD/build}"
JOBS="${JOBS:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}"

# For R's own calls of make, which must not inherit the variables and flags of ours.
export MAKEFLAGS="-j$JOBS"

fail() {
  echo "Error: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Replace a directory by a copy of the package, without objects: load_all() leaves unoptimised ones.
copy_package() {
  rm -rf "$1"
  mkdir -p "$1"
  tar -cf - --exclude=./.git --exclude=./build --exclude='*.Rcheck' \
    --exclude='*.o' --exclude='*.so' --exclude='*.dll' . | tar -xf - -C "$1"
}

# Our own C++ files in a directory that match a pattern, each ended by a null, for xargs -0.
own_cpp() {
  find "$1" -name "$2" ! -name 'RcppExports.*' -print0
}

# Other people's headers are included as system headers, so that only ours are judged.
foreign_headers() {
  Rscript -e 'writeLines(R.home("include"))' \
    -e 'writeLines(file.path(find.package(c("Rcpp", "RcppEigen")), "include"))'
}

# Gives R's builds one set of flags in place of ~/.R/Makevars, so that with ccache the tests and all
# the checks compile each file once. Debugging symbols would double the time. Arguments are further
# lines of the Makevars.
use_shared_flags() {
  local directory
  mkdir -p "$BUILD"
  export R_MAKEVARS_USER="$BUILD/Makevars.$$" CCACHE_NOHASHDIR=true
  trap 'rm -f "$R_MAKEVARS_USER"' EXIT
  {
    if has ccache; then echo 'CXX17 := ccache $(CXX17)'; fi
    echo 'CXX17FLAGS += -g0 -Wall -Wextra'
    foreign_headers | while IFS= read -r directory; do echo "CXX17FLAGS += -isystem '$directory'"; done
    printf '%s\n' "$@"
  } >"$R_MAKEVARS_USER"
}

# Replaces a directory by one that holds the built tarball. Further arguments go to R CMD build.
build_tarball() {
  rm -rf "$1"
  copy_package "$1/skillcast"
  (cd "$1" && R CMD build "${@:2}" skillcast)
}
