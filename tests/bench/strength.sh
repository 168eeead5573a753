#!/bin/bash
# Breeds or tunes on the top fields, and has pMARS score what each run began and ended with.
set -euo pipefail
export LC_ALL=C

usage() {
    cat >&2 <<'USAGE'
Usage: strength.sh [-p PERCENT] [-n RUNS] [-s SEED] [-r N] [-k DIR] [CASE...] [-- OPTION...]
  CASE  nano tiny lp 88 94nop              no published seeds
        seeded-tiny seeded-lp seeded-94nop seeded with the field's train/
        first-minute                       evolve with no input
        marked stripped load-file          tune the three detuned warriors, in that form
        maelstrom azathoth                 tune --rewrite
        The default is all of them.
  -p  run for this share of each case's time       -n  this many runs of each
  -s  the first seed (1)                           -k  keep the runs and champions in DIR
  -r  on core 8000, pMARS plays N rounds an opponent (500); nano and tiny play every position
  OPTIONs go to evolve or tune.
REDBREED, REDBREED_PMARS and REDBREED_SHARED name the program, pMARS and the published warriors.
USAGE
    exit 2
}

percent=100 run_count='' first_seed=1 keep='' sample=500
while getopts p:n:s:r:k: option; do
    case $option in
    p) percent=$OPTARG ;;
    n) run_count=$OPTARG ;;
    s) first_seed=$OPTARG ;;
    r) sample=$OPTARG ;;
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
[[ ${#cases[@]} -gt 0 ]] || cases=(nano tiny lp 88 94nop seeded-tiny seeded-lp seeded-94nop
    first-minute marked stripped load-file maelstrom azathoth)
[[ -x ${REDBREED:-} && -x ${REDBREED_PMARS:-} && -d ${REDBREED_SHARED:-}/warriors ]] || usage
warriors=$REDBREED_SHARED/warriors
PMARS_JOBS=2
# shellcheck source=tests/bench/pmars-score.sh
source "$(dirname "$0")/pmars-score.sh"
work=${keep:-$(mktemp -d)}
mkdir -p "$work"
[[ -n $keep ]] || trap 'rm -rf "$work"' EXIT

# field_score RULES FILE: the scores on the whole field, train/ and unseen/, and the first's margin.
field_score() {
    local part scores=()
    for part in train unseen; do
        local members=("$warriors/top/$1/$part"/*)
        scores+=("${#members[@]} $(pmars_score "$1" "$2" "$warriors/top/$1/$part" "$sample")")
    done
    awk '{
        printf "%.2f %.2f %.2f %.2f\n", ($1 * $2 + $4 * $5) / ($1 + $4), $2, $5,
            sqrt(($1 * $3) ^ 2 + ($4 * $6) ^ 2) / ($1 + $4)
    }' <<<"${scores[*]}"
}

# judge CASE SEED RULES FIRST LAST
judge() {
    local first last
    first=$(field_score "$3" "$4")
    last=$(field_score "$3" "$5")
    echo "$first $last" >>"$work/$1.scores"
    awk -v label="$1, seed $2" '{
        printf "  %s: field %.2f -> %.2f +- %.2f, train %.2f -> %.2f, unseen %.2f -> %.2f\n",
            label, $1, $5, $8, $2, $6, $3, $7
    }' <<<"$first $last"
}

# median CASE COLUMN
median() {
    cut -d' ' -f"$2" "$work/$1.scores" | sort -n |
        awk '{ score[NR] = $1 } END { printf "%.2f", (score[int((NR + 1) / 2)] + score[int(NR / 2) + 1]) / 2 }'
}

# search CASE SEED RULES SECONDS COMMAND...: leaves the run in $work/CASE-SEED.
search() {
    local run=$work/$1-$2
    "$REDBREED" "${@:5}" --rules "$3" --time "$(($4 * percent / 100))s" --threads 2 --seed "$2" \
        --out "$run" "${extra[@]}" >"$run.log" 2>&1 || { cat "$run.log" >&2 && exit 1; }
}

# best_seed RULES: the member of train/ with the highest field score.
best_seed() {
    echo "$warriors/top/$1/$(awk -F '\t' '$3 ~ /^train/ { print $3; exit }' "$REDBREED_SHARED/expected/top-$1.tsv")"
}

# breed CASE RULES SECONDS RUNS OPTION...: a run begins with its first champion, or its best seed.
breed() {
    local seed run champions
    for ((seed = first_seed; seed < first_seed + ${run_count:-$4}; seed++)); do
        run=$work/$1-$seed
        search "$1" "$seed" "$2" "$3" evolve "${@:5}"
        "$REDBREED" export "$run" -o "$run.red" 2>>"$run.log"
        champions=("$run"/champions/*.red)
        [[ $1 != seeded-* ]] || champions=("$(best_seed "$2")")
        judge "$1" "$seed" "$2" "${champions[0]}" "$run.red"
    done
}

# tune CASE SEED SECONDS FILE OPTION...
tune() {
    search "$1" "$2" 94nop "$3" tune --hill "$warriors/top/94nop/train" -o "$work/$1-$2.red" "${@:4}"
    judge "$1" "$2" 94nop "$4" "$work/$1-$2.red"
}

# retune FORM: each of the three detuned warriors, with a seed of its own.
retune() {
    local number file given
    for ((number = 1; number <= ${run_count:-3} && number <= 3; number++)); do
        file=$warriors/detuned/azathoth-$number.red given=$work/$1-given-$number.red
        case $1 in
        marked) cp "$file" "$given" ;;
        stripped) sed 's/ *;@.*//' "$file" >"$given" ;;
        load-file) "$REDBREED" asm --rules 94nop "$file" | grep -v '^Program' >"$given" ;;
        esac
        tune "$1" $((first_seed + number - 1)) 300 "$given"
    done
}

# rewrite CASE FILE
rewrite() {
    local seed
    for ((seed = first_seed; seed < first_seed + ${run_count:-1}; seed++)); do
        tune "$1" "$seed" 900 "$2" --rewrite
    done
}

for name in "${cases[@]}"; do
    rm -f "$work/$name.scores"
    train=$warriors/top/${name#seeded-}/train
    case $name in
    nano) breed nano nano 600 3 --hill "$train" --from-scratch ;;
    tiny) breed tiny tiny 600 3 --hill "$train" ;;
    lp | 88) breed "$name" "$name" 600 1 --hill "$train" ;;
    94nop) breed 94nop 94nop 1200 1 --hill "$train" ;;
    seeded-tiny | seeded-lp | seeded-94nop)
        breed "$name" "${name#seeded-}" 1200 1 --hill "$train" --seeds "$train"
        ;;
    first-minute) breed first-minute nano 60 3 ;;
    marked | stripped | load-file) retune "$name" ;;
    maelstrom) rewrite maelstrom "$warriors/top/94nop/train/maelstrom.red" ;;
    azathoth) rewrite azathoth "$warriors/corpus/94nop/azathoth.red" ;;
    *) usage ;;
    esac
    echo "$name: median field score $(median "$name" 1) -> $(median "$name" 5)"
done
