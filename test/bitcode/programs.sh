#!/bin/bash
# programs.sh LLVET [RELEASE...]: clang's LTO objects are read and verified, and a C++ program whose
# bitcode is converted for each release, and compiled by its llc, writes what the original writes.
set -eu -o pipefail
llvet=$(realpath "$1")
program=$PWD/test/sample_programs/shapes.cpp
clang=${CLANG:-clang-24}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

outcome() { # LLC BITCODE
  "$1" -relocation-model=pic -filetype=obj "$2" -o program.o
  g++ program.o -o program
  ./program
}

for mode in full thin; do
  "$clang" -std=c++20 -O2 -g -flto=$mode -c "$program" -o $mode.o
  "$llvet" check $mode.o
done
outcome "llc-${clang##*-}" thin.o >expected
[ -s expected ]
for release in "${@:2}"; do
  "$llvet" print --to="$release" --bitcode thin.o -o converted.bc
  outcome "llc-$release" converted.bc | cmp - expected
  echo "LLVM $release: the program writes the same"
done
