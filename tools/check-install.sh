#!/usr/bin/env bash
# Installs the package outside the checkout, from its tarball and from a Git URL, and runs the
# README's example on each copy. Uncommitted changes are included.
set -euo pipefail
source "$(dirname "$0")/common.sh"

unset SKILLCAST_DATA
use_shared_flags
outside=$(mktemp -d)
trap 'rm -rf "$outside" "$R_MAKEVARS_USER"' EXIT

awk '/^```$/ { inside = 0 } inside; /^```r$/ { inside = 1 }' README.md >"$outside/example.R"
grep -q skillcast "$outside/example.R" || fail "README.md has no example."

# check-package builds the vignettes.
build_tarball "$outside/built" --no-build-vignettes
copy_package "$outside/repository"
cd "$outside"
git init --quiet repository
git -C repository add .
git -C repository -c user.name=check -c user.email=check@example.org -c commit.gpgsign=false \
  commit --quiet --message "The package"

# Takes a name for the library, and R code that installs into `library`.
install_and_run() {
  mkdir "$1"
  # Loading by path fails if the installation did, whatever other copy the machine has.
  Rscript -e "library <- '$1'" -e "$2" -e 'library(skillcast, lib.loc = library)' >"$1.log" 2>&1 ||
    { tail -n 30 "$1.log" >&2 && fail "skillcast did not install from $1."; }
  R_LIBS="$PWD/$1${R_LIBS:+:$R_LIBS}" Rscript -e 'options(warn = 2)' \
    -e 'source("example.R", echo = TRUE)' >"$1.log" 2>&1 ||
    { tail -n 30 "$1.log" >&2 && fail "The README's example failed, installed from $1."; }
  echo "Installed from $1, skillcast runs the README's example."
}

install_and_run tarball 'install.packages(Sys.glob("built/*.tar.gz"), library, repos = NULL)'
install_and_run git 'url <- paste0("file://", getwd(), "/repository")
  remotes::install_git(url, lib = library, dependencies = FALSE)'
