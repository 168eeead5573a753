#!/bin/bash
# Prints the CPU seconds that each command takes on a small and a large input.
#
# Usage: REDBREED=build/redbreed REDBREED_SHARED=FOLDER bash tests/bench/commands.sh
set -euo pipefail
export LC_ALL=C
REDBREED=$(realpath "${REDBREED:?set REDBREED to the program}")
warriors=$(realpath "${REDBREED_SHARED:?set REDBREED_SHARED to the published sets}")/warriors
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

# seconds NAME ARGUMENT...: adds a cell to that row.
seconds() {
    local TIMEFORMAT='%3U %3S' took
    took=$({ time "$REDBREED" "${@:2}" >out 2>err; } 2>&1) || { cat err >&2 && exit 1; }
    awk -v name="$1" '{ printf "%s\t%.3f\n", name, $1 + $2 }' <<<"$took" >>"$size"
}

# measure SIZE RULES FOLDER SOURCE VARIED
measure() {
    local size=$1 rules=(--rules "$2") members
    seconds import import "${rules[@]}" --to "$size-hill" "$3"
    members=("$size-hill"/*)
    local hill=("${rules[@]}" --hill "$size-hill")
    seconds asm asm "${rules[@]}" "$4"
    seconds 'battle -r 1000' battle "${rules[@]}" -r 1000 "$4" "${members[0]}"
    seconds watch watch "${rules[@]}" -o "$size-round.html" "$4" "${members[0]}"
    seconds 'blueprint random' blueprint random "${rules[@]}" --seed 1
    seconds 'score -r 20' score "${hill[@]}" -r 20 "$4"
    seconds 'sweep of 20 values' sweep "${hill[@]}" --vary "$5" "$4"
    seconds 'tune --generations 2' tune "${hill[@]}" --generations 2 --seed 1 --out "$size-tuning" "$4"
    seconds 'evolve --seeds, to generation 2' evolve "${hill[@]}" --seeds "$size-hill" \
        --generations 2 --seed 1 --out "$size-run"
    seconds 'resume, to generation 3' resume "$size-run" --generations 3
    seconds status status "$size-run"
    seconds export export "$size-run"
    seconds 'export --top 3' export "$size-run" --top 3 -o "$size-entries"
    seconds report report "$size-run" -o "$size-report.html"
    seconds 'hill init' hill init "$size-koth" "${rules[@]}"
    seconds 'hill challenge by 10' hill challenge "$size-koth" "${members[@]:0:10}"
    seconds 'hill show' hill show "$size-koth"
}

printf '%s\n' 'step equ 4' 'add #step, 3' 'mov 2, @2' 'jmp -2' 'dat 0, 0' >dwarf.red
measure small nano "$warriors/nanobm07" dwarf.red step=1..20
measure large 94nop "$warriors/corpus/94nop" "$warriors/yap/yap.red" pStep1=1001..1020
paste small large | awk -F '\t' '{ printf "| `%s` | %s | %s |\n", $1, $2, $4 }'
