#!/bin/bash
# Breeds for contests and tasks, and scores what each run began and ended with.
set -euo pipefail
export LC_ALL=C

usage() {
    cat >&2 <<'USAGE'
Usage: contests.sh [-p PERCENT] [-s SEED] [-k DIR] [CASE...] [-- OPTION...]
  CASE  no-spl write-limit few-processes melee
                        three runs without a hill; each is scored against the other two's champions
        maelstrom       breed against that one warrior; pMARS scores
        switch          breed under 94 with and without P-space; pMARS scores
        copy sum sort   tasks, checked on 1,000 unseen cases of each kind
        The default is all of them.
  -p  run for this share of each case's time       -s  the first seed (1)
  -k  keep the runs and champions in DIR
  OPTIONs go to evolve or tune.
REDBREED, REDBREED_PMARS and REDBREED_SHARED name the program, pMARS and the published warriors.
USAGE
    exit 2
}

percent=100 first_seed=1 keep=''
while getopts p:s:k: option; do
    case $option in
    p) percent=$OPTARG ;;
    s) first_seed=$OPTARG ;;
    k) keep=$OPTARG ;;
    *) usage ;;
    esac
done
shift $((OPTIND - 1))
cases=()
while [[ $# -gt 0 && $1 != -- ]]; do
    cases+=("$1")
    shift
done
extra=("${@:2}")
[[ ${#cases[@]} -gt 0 ]] ||
    cases=(no-spl write-limit few-processes melee maelstrom switch copy sum sort)
[[ -x ${REDBREED:-} && -x ${REDBREED_PMARS:-} && -d ${REDBREED_SHARED:-}/warriors ]] || usage
top=$REDBREED_SHARED/warriors/top
PMARS_JOBS=2
# shellcheck source=tests/bench/pmars-score.sh
source "$(dirname "$0")/pmars-score.sh"
work=${keep:-$(mktemp -d)}
mkdir -p "$work"
[[ -n $keep ]] || trap 'rm -rf "$work"' EXIT

# search NAME SEED SECONDS COMMAND...: leaves the first and last champion in $work/NAME-SEED.{first,red}.
search() {
    local run=$work/$1-$2 champions
    "$REDBREED" "${@:4}" --time "$(($3 * percent / 100))s" --threads 2 --seed "$2" --out "$run" \
        "${extra[@]}" >"$run.log" 2>&1 || { cat "$run.log" >&2 && exit 1; }
    "$REDBREED" export "$run" -o "$run.red" 2>>"$run.log"
    champions=("$run"/champions/*.red)
    cp "${champions[0]}" "$run.first"
}

# round NAME RULES...: scoring refuses a warrior that breaks the rules.
round() {
    local seed other hill seeds=("$first_seed" $((first_seed + 1)) $((first_seed + 2)))
    for seed in "${seeds[@]}"; do
        search "$1" "$seed" 600 evolve "${@:2}"
    done
    for seed in "${seeds[@]}"; do
        hill=()
        for other in "${seeds[@]}"; do
            ((other == seed)) || hill+=(--hill "$work/$1-$other.red")
        done
        "$REDBREED" score "${@:2}" "${hill[@]}" -r 1000 --json "$work/$1-$seed".{first,red} |
            jq -r --arg name "$1, seed $seed" '"\($name): \(map(.score * 10 | round / 10) | join(" -> "))"'
    done
}

# by_pmars NAME RULES FOLDER ROUNDS
by_pmars() {
    local run=$work/$1-$first_seed first last
    first=$(pmars_score "$2" "$run.first" "$3" "$4")
    last=$(pmars_score "$2" "$run.red" "$3" "$4")
    echo "$1: ${first/ / +- } -> ${last/ / +- }"
}

maelstrom() {
    mkdir -p "$work/maelstrom"
    cp "$top/94nop/train/maelstrom.red" "$work/maelstrom"
    search maelstrom "$first_seed" 300 evolve --rules 94nop --hill "$work/maelstrom"
    by_pmars maelstrom 94nop "$work/maelstrom" 4000
}

# Both runs have the same opponents. One may use P-space, and the other has no switch to draw.
switch() {
    local field=$work/switch-field
    mkdir -p "$field"
    cp "$top"/{94,94nop}/train/* "$field"
    search switch "$first_seed" 600 evolve --rules 94 --hill "$field"
    cp -r "$("$REDBREED" --data-dir)" "$work/no-switch-data"
    rm "$work"/no-switch-data/blueprints/switch-*.red
    REDBREED_DATA=$work/no-switch-data search no-switch "$first_seed" 600 evolve --rules 94 \
        --hill "$field"
    by_pmars switch 94 "$field" 250
    by_pmars no-switch 94 "$field" 250
}

# task NAME COMMAND...
task() {
    search "$1" "$first_seed" 600 "${@:2}" --task "$1"
    "$REDBREED" score --task "$1" -r 1000 --seed $((first_seed + 1000)) \
        "$work/$1-$first_seed".{first,red} || true
}

for name in "${cases[@]}"; do
    case $name in
    no-spl) round "$name" --rules 94nop --ban spl ;;
    write-limit) round "$name" --rules 94nop -W 500 ;;
    few-processes) round "$name" --rules 94nop -s 4000 -p 16 ;;
    melee) round "$name" --rules tiny --warriors 3 ;;
    maelstrom) maelstrom ;;
    switch) switch ;;
    copy | sum) task "$name" evolve ;;
    sort) task sort tune "$("$REDBREED" --data-dir)/tasks/plain-sorter.red" ;;
    *) usage ;;
    esac
done
