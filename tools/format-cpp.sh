#!/usr/bin/env bash
# Runs clang-format on our own C++, with the options given.
set -euo pipefail
source "$(dirname "$0")/common.sh"

{ own_cpp src '*.cpp' && own_cpp src '*.h'; } | xargs -0 clang-format "$@"
