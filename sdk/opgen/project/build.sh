#!/bin/bash
# Builds the package afresh in build_out/. Arguments go to cmake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

rm -rf build_out
cmake -S . -B build_out --preset=default "$@"
cmake --build build_out --target install -j"$(nproc)"
