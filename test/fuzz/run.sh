#!/bin/bash
# run.sh FUZZER SEEDS RUNS [OPTION...]: one run of a fuzzer, in a new directory of RUNS that keeps its
# command, its log, the inputs that it found and any artifact. Each run starts from SEEDS alone, so the
# same -seed repeats it.
set -eu -o pipefail
mkdir -p "$3"
run=$(mktemp -d "$3/${1##*/fuzz-}-$(date +%Y%m%d-%H%M%S)-XXX")
mkdir "$run/corpus"
seed=$((RANDOM * 32768 + RANDOM + 1))
for option in "${@:4}"; do
  [[ $option != -seed=* ]] || seed=${option#-seed=}
done
# The hooks of memcmp and memmem would make mutations depend on addresses and on the order of threads.
command=("$1" -entropic=0 -reload=0 -use_cmp=0 -use_memmem=0 -max_len=2048 -timeout=10 -verbosity=0 -print_funcs=0
  -print_final_stats=1 "-artifact_prefix=$run/" "${@:4}" "-seed=$seed" "$run/corpus" "$2")
echo "${command[*]}" >"$run/command"
echo "$run: -seed=$seed"
# An artifact can be run again without these options, for the full reports.
ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=16:detect_stack_use_after_return=0:allocator_release_to_os_interval_ms=-1 \
  "${command[@]}" 2>&1 | tee "$run/log"
