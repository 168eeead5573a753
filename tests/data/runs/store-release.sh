#!/bin/bash
# Stores runs of several kinds and a hill, with what this release prints about them, in a folder
# named for its version, or NAME. tests/cli/released-runs.sh opens and resumes them. Run it once a
# release.
#
# Usage: REDBREED=build/redbreed bash tests/data/runs/store-release.sh [NAME]
set -euo pipefail
REDBREED=$(realpath "${REDBREED:?set REDBREED to the program}")
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/runs.sh
source "$here/../../support/runs.sh"
# shellcheck source=tests/support/released.sh
source "$here/../../support/released.sh"
version=$("$REDBREED" --version)
stored=$here/${1:-${version#redbreed }}
mkdir "$stored"

# A run keeps the paths of its inputs, so they should be plain ones.
work=/tmp/redbreed-stored-run
mkdir $work
trap 'rm -r $work' EXIT
cd $work
redbreed() { "$REDBREED" "$@"; }

# store NAME: keeps the folder `run` under that name.
store() {
    local folder=$stored/$1 generations
    mkdir "$folder"
    redbreed status run --json >"$folder/status.json"
    redbreed status run --history >"$folder/history.csv"
    redbreed status run --history --json | jq -c . >"$folder/history.json"
    redbreed status run --settings >"$folder/settings.conf"
    mapfile -t generations < <(crownings "$folder/history.json")
    ((${#generations[@]} > 1)) || { echo "$1 crowned only one champion; lengthen it" >&2 && exit 1; }
    champions_code run "${generations[@]}" >"$folder/champions.txt"
    ancestry_of run >"$folder/ancestry.txt"
    gzip -9n <run/run.sqlite >"$folder/run.sqlite.gz"
    rm -r run
}

# any_core NAME LINE...: a warrior without a ;redcode tag.
any_core() { warrior "$@" | sed 1d; }

make_hill
mkdir plain switchers
any_core Imp 'mov.i #0, 1' >plain/imp.red
any_core Dwarf 'add.ab #44, 3' 'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >plain/dwarf.red
any_core Clear 'spl #0, 0' 'mov.i 2, <-3' 'djn.f -1, <-20' >plain/clear.red
any_core Paper 'spl 1, 0' 'mov.i -1, 0' 'spl @0, 273' 'mov.i }-1, >-1' 'jmp -2' >plain/paper.red
any_core 'Sore Loser' 'ldp.ab #0, #0' 'jmz 4, -1' 'spl #0, 0' 'mov.i 3, <-5' 'jmp -1' 'jmp -3' \
    'dat 0, 0' >switchers/sore-loser.red
any_core Alternator 'ldp.ab #1, #0' 'add.ab #1, -1' 'stp.b -2, #1' 'mod.ab #2, -3' 'jmz 4, -4' \
    'add.ab #2364, 4' 'mov.i 3, @3' 'jmp -2' 'mov.i #0, 1' 'dat 0, 0' >switchers/alternator.red
any_core Stone 'step equ 5 ;@range 1 .. 79' 'aim equ 40 ;@range 1 .. 79' 'add.ab #step, 3' \
    'mov.i 2, @2' 'jmp -2' 'dat 0, aim' >stone.red
small=(--seed 1 --threads 1 --population 8 --out run)

{
    redbreed evolve --rules nano --hill hill "${small[@]}" --effort 600 --generations 20
    store nano

    redbreed evolve --rules tiny --hill plain --seeds plain/dwarf.red --no-blueprints "${small[@]}" \
        --effort 2000 --generations 8
    redbreed resume run --seeds plain/clear.red --threads 1 --generations 20
    store tiny-seeded

    redbreed evolve --rules 94 --hill switchers --hill plain/dwarf.red --holdout plain/clear.red \
        --from-scratch "${small[@]}" --effort 4000 --generations 10
    until [[ $(find run/champions -name '*.red' | wc -l) -gt 1 ]]; do
        redbreed resume run --threads 1 --generations $(($(generation run) + 10))
    done
    store 94-pspace

    redbreed tune --rules nano --hill hill "${small[@]}" --effort 300 --generations 12 stone.red
    store tuning

    redbreed evolve --rules nano --hill hill --from-scratch --coevolve "${small[@]}" --effort 300 \
        --generations 30
    store coevolved

    redbreed evolve --rules tiny -c 1000 --hill plain "${small[@]}" --effort 300 --generations 30
    store families

    redbreed evolve --task sum "${small[@]}" --effort 100 --set chains=4 --set proof-cases=300 \
        --generations 8
    store task

    # It has sampled pairings, P-space, and warriors of every fate.
    redbreed hill init koth --rules 94 --size 4 --max-age 6 -r 20
    any_core Dud 'dat 0, 0' >dud.red
    any_core Heir ';kill Paper' 'spl #0, 0' 'mov.i 2, <-9' 'djn.f -1, <-99' >heir.red
    redbreed hill challenge koth --threads 1 plain/{clear,paper,imp,dwarf}.red dud.red switchers \
        heir.red
    redbreed hill show koth --json >"$stored/hill.json"
    tar -czf "$stored/hill.tar.gz" --sort=name --owner=0 --group=0 --numeric-owner -C koth .
} >/dev/null
