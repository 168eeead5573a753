#!/bin/bash
# Compares two settings or two builds of the search at equal work, over many seeds.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/bench/pmars-score.sh
source "$here/pmars-score.sh"

usage() {
    cat <<'USAGE'
Usage: compare.sh [OPTION...] RULES GENERATIONS [tune FILE] [-- FLAG...]

Breeds (or tunes FILE) on $REDBREED_SHARED/warriors/top/RULES/train for GENERATIONS, once for each
side and seed. It scores each run's first and last champion on fresh rounds against train/ and
unseen/, and prints B - A with its 95% interval. The FLAGs go to both sides.

  -a PROGRAM, -b PROGRAM  each side's redbreed (default: $REDBREED)
  -A FLAGS, -B FLAGS      one side's own flags, separated by spaces
  -n N       how many seeds (10)
  -s N       the first seed (1)
  -j N       runs at once, each on one thread (1)
  -r N       rounds an opponent when scoring on core 8000 (250); smaller cores play every position
  -p         score with $REDBREED_PMARS; otherwise side A's redbreed scores both sides
  -c FOLDER  keep runs and scores here, and take from it what has been played before
  -H         breed without --hill, so on the built-in hill and its league
  -1         play side A alone, as to fill the cache with a baseline
USAGE
}

die() {
    echo "compare.sh: $*" >&2
    exit 2
}

declare -A program=([A]=${REDBREED:-} [B]=${REDBREED:-}) own_flags=([A]='' [B]='') identity=()
seed_count=10 first_seed=1 jobs=1 rounds=250 use_pmars='' cache='' has_hill=yes sides=(A B)
while getopts a:b:A:B:n:s:j:r:pc:H1h option; do
    case $option in
    a | b) program[${option^}]=$OPTARG ;;
    A | B) own_flags[$option]=$OPTARG ;;
    n) seed_count=$OPTARG ;;
    s) first_seed=$OPTARG ;;
    j) jobs=$OPTARG ;;
    r) rounds=$OPTARG ;;
    p) use_pmars=yes ;;
    c) cache=$OPTARG ;;
    H) has_hill='' ;;
    1) sides=(A) ;;
    h) usage && exit ;;
    *) usage >&2 && exit 2 ;;
    esac
done
shift $((OPTIND - 1))
(($# >= 2)) || { usage >&2 && exit 2; }
rules=$1 generations=$2 tuned=''
shift 2
if [[ ${1:-} == tune ]]; then
    [[ -f ${2:-} ]] || die "'tune' needs a warrior's file"
    tuned=$2
    shift 2
fi
[[ ${1:---} == -- ]] || die "'$1' is out of place: options go before RULES, and flags after --"
common_flags=("${@:2}")
for number in "$generations" "$seed_count" "$first_seed" "$jobs" "$rounds"; do
    [[ $number =~ ^[1-9][0-9]*$ ]] || die "'$number' is not a positive whole number"
done
field=${REDBREED_SHARED:-}/warriors/top/$rules
[[ -d $field/train && -d $field/unseen ]] ||
    die "$field lacks train/ and unseen/; set REDBREED_SHARED to the published warriors"
[[ -z $use_pmars || -x ${REDBREED_PMARS:-} ]] || die "-p needs REDBREED_PMARS to name pMARS"
mapfile -t seeds < <(seq "$first_seed" $((first_seed + seed_count - 1)))

work=$(mktemp -d)
cache=${cache:-$work/cache}
mkdir -p "$cache/runs" "$cache/scores"
# Each job has a process group of its own, so that leaving stops the programs that it started.
set -m
stop_jobs() {
    local job
    for job in $(jobs -pr); do
        kill -- "-$job" 2>/dev/null || true
    done
    wait
    rm -rf "$work"
}
trap stop_jobs EXIT
trap 'exit 130' INT TERM

digest() { sha256sum | cut -c1-16; }

# contents PATH: a digest of a file, or of a folder's files.
contents() {
    find -L "$1" -type f ! -name '*.md' -print0 | sort -z | xargs -0r cat | digest
}

# snapshot SIDE: copies the program and its built-in material, so that it can be rebuilt meanwhile.
snapshot() {
    local original data main
    original=$(command -v "${program[$1]}") || die "side $1 has no program; set REDBREED, or -${1,}"
    original=$(realpath "$original")
    data=${original%/*}/../share/redbreed
    [[ ! -f ${original%/*}/source-dir ]] || data=$(<"${original%/*}/source-dir")/seeds
    mkdir -p "$work/$1/bin" "$work/$1/share"
    cp "$original" "$work/$1/bin/redbreed"
    for main in "${original%/*}"/{.,../libexec/redbreed}/redbreed-main; do
        [[ ! -f $main ]] || cp "$main" "$work/$1/bin/"
    done
    cp -rL "${REDBREED_DATA:-$data}" "$work/$1/share/redbreed"
}

# redbreed SIDE ARGUMENT...
redbreed() { REDBREED_DATA=$work/$1/share/redbreed "$work/$1/bin/redbreed" "${@:2}"; }

# arguments_of SIDE: sets `arguments` to the side's command, without its seed and its output.
arguments_of() {
    local own
    read -ra own <<<"${own_flags[$1]}"
    arguments=(evolve)
    [[ -z $tuned ]] || arguments=(tune "$tuned")
    [[ -z $has_hill ]] || arguments+=(--hill "$field/train")
    arguments+=(--rules "$rules" --generations "$generations" "${common_flags[@]}" "${own[@]}")
}

# identify SIDE: a digest of all that decides a run but its seed. A path counts by its contents.
identify() {
    local arguments argument
    arguments_of "$1"
    for argument in "$work/$1" "${arguments[@]}"; do
        case $argument in
        --*=*) echo "${argument%%=*}" && argument=${argument#*=} ;;
        esac
        if [[ -e $argument ]]; then contents "$argument"; else echo "$argument"; fi
    done | digest
}

# breed SIDE SEED FOLDER: fills the folder with first.red, last.red, and the run's cost.
breed() {
    local arguments draft=$3.partial TIMEFORMAT='%U %S' user system champions
    arguments_of "$1"
    arguments+=(--seed "$2" --threads 1 --out "$draft/run")
    [[ -z $tuned ]] || arguments+=(-o "$draft/last.red")
    rm -rf "$draft"
    mkdir "$draft"
    echo "${program[$1]} ${arguments[*]}" >"$draft/log"
    { time redbreed "$1" "${arguments[@]}" >>"$draft/log" 2>&1; } 2>"$draft/times" ||
        { cat "$draft/log" >&2 && return 1; }
    if [[ -n $tuned ]]; then
        cp "$tuned" "$draft/first.red"
    else
        champions=("$draft"/run/champions/*.red)
        cp "${champions[0]}" "$draft/first.red"
        redbreed "$1" export "$draft/run" -o "$draft/last.red" 2>>"$draft/log" ||
            { cat "$draft/log" >&2 && return 1; }
    fi
    read -r user system <"$draft/times"
    redbreed "$1" status "$draft/run" --history | tail -n 1 |
        awk -F, -v goal="$generations" -v seconds="$user" -v more="$system" '
            $1 != goal { print "the run ended at generation " $1 > "/dev/stderr"; exit 1 }
            { print $3, seconds + more }' >"$draft/cost"
    mv "$draft" "$3"
}

# play FILE FOLDER SEED: points per 100 rounds. Both sides meet the same positions for one seed.
play() {
    local sample=(-r "$rounds" --seed "$3")
    if [[ -n $use_pmars ]]; then
        pmars_score "$rules" "$1" "$2" "$rounds" "$3" | cut -d' ' -f1
        return
    fi
    [[ $rules != nano && $rules != tiny ]] || sample=(-P)
    redbreed A score --rules "$rules" --hill "$2" --threads 1 --json "${sample[@]}" "$1" |
        grep -o '"score" *: *[0-9.]*' | sed -n '1s/.*: *//p'
}

# score FILE SEED: on unseen/, on train/, and on both together. The same code is played only once.
score() {
    local kept draft unseen train unseen_files=("$field"/unseen/*) train_files=("$field"/train/*)
    kept=$cache/scores/$({ echo "$scorer $2" && sed 's/ *;.*//; /^$/d' "$1"; } | digest)
    if [[ ! -f $kept ]]; then
        unseen=$(play "$1" "$field/unseen" "$2")
        train=$(play "$1" "$field/train" "$2")
        draft=$kept.$BASHPID
        echo "$unseen $train ${#unseen_files[@]} ${#train_files[@]}" |
            awk '{ print $1, $2, ($1 * $3 + $2 * $4) / ($3 + $4) }' >"$draft"
        mv "$draft" "$kept"
    fi
    cat "$kept"
}

# The columns of a job's result.
readonly FIGURES=('unseen' 'train' 'field' 'first champion, unseen' 'first champion, train'
    'first champion, field' 'rounds' 'CPU seconds' 'rounds a CPU second')

# job SIDE SEED
job() {
    local folder=$cache/runs/$rules-${identity[$1]}-$2 last first lock
    # Another comparison may be playing the same run into this cache.
    exec {lock}>"$folder.lock"
    flock "$lock"
    [[ -d $folder ]] || breed "$1" "$2" "$folder"
    last=$(score "$folder/last.red" "$2")
    first=$(score "$folder/first.red" "$2")
    echo "$last $first $(<"$folder/cost")" |
        awk '{ print $0, ($8 > 0 ? $7 / $8 : 0) }' >"$work/$1.$2"
    awk -v label="$1, seed $2" '{
        printf "%-11s unseen %6.2f, train %6.2f, field %6.2f (first champion %6.2f), %.1f s\n",
            label ":", $1, $2, $3, $6, $8 }' "$work/$1.$2"
}

play_all() {
    local seed side running=0
    for seed in "${seeds[@]}"; do
        for side in "${sides[@]}"; do
            if ((running++ >= jobs)); then
                wait -n || true
                [[ ! -e $work/failed ]] || break 2
            fi
            (
                trap '[[ -s $work/$side.$seed ]] || touch "$work/failed"' EXIT
                job "$side" "$seed"
            ) </dev/null &
        done
    done
    wait
    [[ ! -e $work/failed ]] || die "a run or its scoring failed"
}

# column SIDE N: that figure, a line for each seed.
column() { (cd "$work" && cut -d' ' -f"$2" "${seeds[@]/#/$1.}"); }

summarise() {
    local i
    printf '\n%-24s %12s' "Mean of $seed_count seeds" A
    [[ ${#sides[@]} == 1 ]] || printf ' %12s %12s   %s' B 'B - A' '95% interval'
    echo
    for i in "${!FIGURES[@]}"; do
        paste <(column A $((i + 1))) <(column "${sides[-1]}" $((i + 1))) |
            awk -f "$here/difference.awk" |
            awk -v label="${FIGURES[i]}" -v sides=${#sides[@]} '{
                number = label ~ /^rounds/ ? ".0f" : ".2f"
                printf "%-24s %12" number, label, $1
                if (sides == 2) printf " %12" number " %+12" number, $2, $3
                if (sides == 2 && $4 != "-") printf "   %+" number " to %+" number, $3 - $4, $3 + $4
                if (sides == 2 && label ~ /^rounds|^CPU/ && $1 > 0) printf "  (B/A %.3f)", $2 / $1
                print ""
            }'
    done
}

for side in "${sides[@]}"; do
    snapshot "$side"
    identity[$side]=$(identify "$side")
    arguments_of "$side"
    echo "$side: ${program[$side]} ${arguments[*]}"
done
scorer=$work/A/bin/redbreed
[[ -z $use_pmars ]] || scorer=$REDBREED_PMARS
scorer="$(contents "$scorer") $rules $rounds $(contents "$field")"
play_all
summarise
