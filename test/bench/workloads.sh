#!/bin/bash
# workloads.sh DIR: writes the benchmark's inputs, files of real compiler output, unless they are there.
# Needs Debian's clang-22, llvm-22 and libstb-dev, and a rustc built on LLVM 22 or older. With clang-23
# on PATH it adds that one's output.
set -euo pipefail
sources=$(dirname "$(realpath "$0")")/sources
mkdir -p "$1"
cd "$1"
compile() { [ -s "$1" ] || clang-22 -w -S -emit-llvm -o "$@"; }
compile cxx-O2-g.ll -O2 -g "$sources/containers.cpp" &
compile cxx-O0.ll -O0 -fno-discard-value-names "$sources/containers.cpp"
compile c-O2-g-probes.ll -O2 -g -fpseudo-probe-for-profiling "$sources/images.c"
compile c-O3.ll -O3 "$sources/images.c"
compile c-O3-vector.ll -O3 -ffast-math --target=x86_64-linux-gnu -march=x86-64-v4 "$sources/signals.c"
compile cxx-O0-templates.ll -O0 -std=c++17 "$sources/templates.cpp"
if command -v clang-23 >/dev/null; then
  [ -s cxx-O1-g.23.ll ] || clang-23 -w -S -emit-llvm -o cxx-O1-g.23.ll -O1 -g -std=c++17 "$sources/templates.cpp"
else
  echo 'clang-23 is not on PATH, so its output is left out'
fi
wait $!

# Rust's standard library ships its own bitcode.
if [ ! -s rust-std.ll ]; then
  library=$(echo "$(rustc --print target-libdir)"/libstd-*.rlib)
  ar p "$library" "$(ar t "$library" | grep -m1 '\.o$')" |
    llvm-objcopy-22 --dump-section .llvmbc=std.bc - /dev/null
  llvm-dis-22 -o rust-std.ll <std.bc
  rm std.bc
fi
