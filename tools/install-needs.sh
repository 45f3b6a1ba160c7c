#!/usr/bin/env bash
# Installs whichever of these are missing: R, a compiler, the package's dependencies, and the
# arguments. An argument is a field of DESCRIPTION, which is capitalised, or else a program.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# Checks may run side by side, but package managers may not.
exec 9<DESCRIPTION
if has flock; then flock 9; fi

can_use_apt() { has apt-get && { ((EUID == 0)) || has sudo; }; }

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@")
  if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi
}

update_apt_once() {
  # One unreachable source fails the update, though the others may have all that we need.
  [[ -n ${apt_updated:-} ]] || apt_get update || echo "Going on with the old package lists." >&2
  apt_updated=true
}

apt_install() {
  update_apt_once
  apt_get install -y --no-install-recommends "$@"
}

# Takes a program, the Debian package that has it, and advice for other systems.
need_program() {
  has "$1" && return
  can_use_apt || fail "$1 is not installed. $3"
  apt_install "$2"
}

install_from_debian() {
  local package name available=()
  update_apt_once
  for package in "$@"; do
    name="r-cran-$(tr '[:upper:]' '[:lower:]' <<<"$package")"
    if apt-get --simulate install "$name" &>/dev/null; then available+=("$name"); fi
  done
  ((${#available[@]} == 0)) || apt_install "${available[@]}"
}

need_program Rscript r-base-dev "Install R 4.2 or later from https://www.r-project.org."
need_program make make "Install your system's build tools."
compiler=$(R CMD config CXX17)
need_program "${compiler%% *}" r-base-dev \
  "Install a C++17 compiler: Xcode's command line tools on macOS, or Rtools on Windows."

fields=(Depends Imports LinkingTo)
for need in "$@"; do
  case $need in
    [[:upper:]]*) fields+=("$need") ;;
    *) need_program "$need" "$need" "Install it with your system's package manager." ;;
  esac
done

missing=$(Rscript tools/r-packages.R missing "${fields[@]}")
[[ -n $missing ]] || exit 0
echo "Installing R packages: $missing"
# Debian's builds serve only Debian's R.
if [[ $(R RHOME) == /usr/lib/R ]] && can_use_apt; then
  read -ra packages <<<"$missing"
  install_from_debian "${packages[@]}" || echo "Trying CRAN instead." >&2
fi
Rscript tools/r-packages.R install "${fields[@]}"
