#!/bin/bash
# workloads.sh DIR: writes the benchmark's inputs, five files of real compiler output, unless they are
# there. Needs Debian's clang-22, llvm-22 and libstb-dev, and a rustc built on LLVM 22 or older.
set -euo pipefail
sources=$(dirname "$(realpath "$0")")/sources
mkdir -p "$1"
cd "$1"
compile() { [ -s "$1" ] || clang-22 -w -S -emit-llvm -o "$@"; }
compile cxx-O2-g.ll -O2 -g "$sources/containers.cpp" &
compile cxx-O0.ll -O0 -fno-discard-value-names "$sources/containers.cpp"
compile c-O2-g-probes.ll -O2 -g -fpseudo-probe-for-profiling "$sources/images.c"
compile c-O3.ll -O3 "$sources/images.c"
wait $!

# Rust's standard library ships its own bitcode.
if [ ! -s rust-std.ll ]; then
  library=$(echo "$(rustc --print target-libdir)"/libstd-*.rlib)
  ar p "$library" "$(ar t "$library" | grep -m1 '\.o$')" |
    llvm-objcopy-22 --dump-section .llvmbc=std.bc - /dev/null
  llvm-dis-22 -o rust-std.ll <std.bc
  rm std.bc
fi
