#!/bin/bash
# Stores a run of the current format for tests/cli/resume.sh. Run it once for each new format, and
# never again for one that has been released.
#
# Usage: REDBREED=build/redbreed bash tests/data/runs/store.sh
set -euo pipefail
REDBREED=$(realpath "${REDBREED:?set REDBREED to the program}")
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/runs.sh
source "$here/../../support/runs.sh"

# A run keeps the paths of its inputs, so they should be plain ones.
work=/tmp/redbreed-stored-run
mkdir $work
trap 'rm -r $work' EXIT
cd $work
make_hill
warrior Stone ';@blueprint body stone' 'step equ 4 ;@range 1 .. 79' 'add.ab #step, 3' \
    'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >stone.red
"$REDBREED" evolve --rules nano --hill hill --from-scratch --seed 2 "${SMALL[@]}" --generations 3 \
    --out earlier >/dev/null
"$REDBREED" evolve --rules nano --hill hill/imp.red --hill hill/dwarf.red --holdout hill/paper.red \
    --seeds hill/clear.red --no-blueprints --blueprints stone.red --coevolve --seed 1 \
    "${SMALL[@]}" --learn-from earlier --generations 10 --out run >/dev/null
"$REDBREED" resume run --hill hill --generations 25 >champion.red

stored=$here/format-$(od -An -tu1 -j63 -N1 run/run.sqlite | tr -d ' ')
mkdir -p "$stored"
"$REDBREED" status run --history >"$stored/history.csv"
cp run/run.sqlite champion.red "$stored"
