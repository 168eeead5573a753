#!/bin/bash
# Measures what runs cost. It needs a quiet machine.
#
# Usage: REDBREED=build/redbreed bash tests/bench/runs.sh WHAT [SECONDS [EVOLVE-OPTION...]]
#   threads   two threads against one, and against two separate processes
#   mpi       two ranks of one thread against two threads, and the size of the messages
#   size      a hill of 500 against one of 50, and a population of 5,000 against one of 500
#   long      memory and disk over one run; give it 1800 seconds
#   million   status, export and resume on a run of a million generations
set -euo pipefail
REDBREED=$(realpath "${REDBREED:?set REDBREED to the program}")
# shellcheck source=tests/support/mpirun.sh
source "$(dirname "$0")/../support/mpirun.sh"
what=${1:?name one of threads, mpi, size, long and million}
seconds=${2:-10}
options=("${@:3}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
launcher=()

# start NAME OPTION...: a run in the background, as $pid.
start() {
    rm -rf "${work:?}/$1"
    "${launcher[@]}" "$REDBREED" evolve --seed 1 --out "$work/$1" "${@:2}" "${options[@]}" \
        >/dev/null 2>"$work/$1.log" &
    pid=$!
}

# finish NAME
finish() { wait "$pid" || { cat "$work/$1.log" >&2 && exit 1; }; }

evolve() { start "$@" && finish "$1"; }
rate() { sed -n 's/.* at \([0-9]*\) rounds\/s\.$/\1/p' "$work/$1.log"; }
generations() { sed -n 's/.*: saved generation \([0-9]*\) .*/\1/p' "$work/$1.log"; }
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.3f", a / b }'; }
memory() { awk -v key="$1:" '$1 == key { print $2 }' "/proc/$pid/status" 2>/dev/null || true; }

# The speed changes along a run, so all rivals play the generations that two threads got through.
bench_threads() {
    evolve two --threads 2 --time "$seconds"
    local same=(--threads 1 --generations "$(generations two)") left
    evolve one "${same[@]}"
    start left "${same[@]}"
    left=$pid
    evolve right "${same[@]}"
    wait "$left"
    local both=$(($(rate left) + $(rate right)))
    echo "rounds/s: one thread $(rate one), two threads $(rate two), two processes $both"
    echo "two threads / one thread: $(ratio "$(rate two)" "$(rate one)")"
    echo "two threads / two processes: $(ratio "$(rate two)" $both)"
}

bench_mpi() {
    evolve threads --threads 2 --time "$seconds"
    launcher=("${MPIRUN[@]}" -n 2)
    evolve ranks --threads 1 --generations "$(generations threads)"
    echo "rounds/s: two threads $(rate threads), two ranks $(rate ranks)"
    echo "two ranks / two threads: $(ratio "$(rate ranks)" "$(rate threads)")"
    awk '/^Other ranks/ { printf "a job: %.0f bytes out, %.0f back, %.0f microseconds of rank 0\n",
        $10 / $4, $13 / $4, $17 * 1e6 / $6 }' "$work/ranks.log"
}

# weigh NAME OPTION...
weigh() {
    local peak=0 now
    start "$@" --threads 2 --time "$seconds"
    while now=$(memory VmHWM) && [[ $now ]]; do
        peak=$now
        sleep 0.05
    done
    finish "$1"
    echo "$1: $(rate "$1") rounds/s, peak $((peak / 1024)) MB, $(generations "$1") generations"
}

make_dwarves() {
    mkdir "$work/dwarves-$1"
    for ((i = 0; i < $1; i++)); do
        printf ';redcode-nano\n;assert 1\nspl #0, 0\nadd.ab #%d, 1\nmov.i 2, %d\njmp -2\n' \
            $((i % 50 + 1)) $((i / 50 + 10)) >"$work/dwarves-$1/$i.red"
    done
}

bench_size() {
    weigh default
    for size in 50 500; do
        make_dwarves $size
        weigh "hill-$size" --hill "$work/dwarves-$size"
    done
    for size in 500 5000; do
        weigh "population-$size" --population $size --effort 300
    done
}

bench_long() {
    local step=$(((seconds + 9) / 10)) bytes=()
    start long --time $((10 * step + 3))
    echo "seconds  resident kB  disk bytes"
    for i in {1..10}; do
        sleep $step
        bytes[i]=$(du -sb --exclude='*-journal' "$work/long" | cut -f1)
        printf '%7d  %11d  %10d\n' $((i * step)) "$(memory VmRSS)" "${bytes[i]}"
    done
    finish long
    echo "$(generations long) generations; after the first fifth the disk grew by" \
        "$(ratio $(((bytes[10] - bytes[2]) * 86400 / (8 * step))) 1000000) MB a day"
}

timed() {
    local began=${EPOCHREALTIME/[.,]/}
    "$REDBREED" "$1" "$work/million" "${@:2}" >/dev/null 2>&1
    echo "$*: $(((${EPOCHREALTIME/[.,]/} - began) / 1000)) ms"
}

# The generations are really played, by the smallest search there is, in about two minutes.
bench_million() {
    make_dwarves 1
    evolve million --hill "$work/dwarves-1" --cycles 20 --from-scratch --population 1 --effort 1 \
        --threads 1 --generations 1000000
    echo "$(generations million) generations, $(du -sb "$work/million" | cut -f1) bytes"
    timed status
    timed status --json
    timed status --rows 1000
    timed export
    timed export --generation 500000
    timed resume --generations 1000000
    timed status --history
}

"bench_$what"
