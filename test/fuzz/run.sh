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
# libFuzzer would take a directory's files in the order of the file system, which differs between machines.
(LC_ALL=C && seeds=("$2"/*) && IFS=, && printf %s "${seeds[*]}") >"$run/seeds"
# The hooks of memcmp and memmem would make mutations depend on addresses and on the order of threads.
# Counts of edges would favour long inputs, which are slow.
command=("$1" -entropic=0 -use_counters=0 -reload=0 -use_cmp=0 -use_memmem=0 -max_len=1024 -timeout=10 -verbosity=0 -print_funcs=0
  -print_final_stats=1 "-artifact_prefix=$run/" "${@:4}" "-seed=$seed" "-seed_inputs=@$run/seeds" "$run/corpus")
echo "${command[*]}" >"$run/command"
echo "$run: -seed=$seed"
# The quarantine holds what a few inputs free, and fits the processor's cache. An artifact can be run again without
# these options, for the full reports.
asan=(malloc_context_size=0 quarantine_size_mb=1 thread_local_quarantine_size_kb=64 max_malloc_fill_size=256
  detect_stack_use_after_return=0 allocator_release_to_os_interval_ms=-1)
ASAN_OPTIONS="${asan[*]}" "${command[@]}" 2>&1 | tee "$run/log"
