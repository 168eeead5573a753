#!/bin/bash
# Hides one strong seed among 3,000 weak ones, and times how long a run takes to name it as the best.
#
# Usage: REDBREED=build/redbreed bash tests/bench/screen.sh RULES HILL STRONG-FILE
set -euo pipefail
rules=${1:?name the rules} hill=${2:?name the hill} strong=${3:?name the strong warrior}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for place in 0000 1500 3000; do
    rm -rf "$work/seeds" "$work/run"
    mkdir "$work/seeds"
    # Stones and clears with all sorts of steps. They live long, so their rounds are not cheap.
    awk -v folder="$work/seeds" 'BEGIN {
        for (i = 0; i < 3000; i++) {
            file = sprintf("%s/%04d-weak.red", folder, i)
            printf ";name Weak %d\nspl #0\nadd #%d, 3\nmov 2, @2\ndjn.f -2, <%d\ndat <1, 0\n",
                i, 5 + i % 389, -20 - int(i / 389) * 37 >file
            close(file)
        }
    }'
    cp "$strong" "$work/seeds/$place-strong.red"
    SECONDS=0
    "$REDBREED" evolve --rules "$rules" --hill "$hill" --seeds "$work/seeds" --seed 1 --threads 2 \
        --generations 1 --out "$work/run" >/dev/null 2>&1
    echo "place $place: $SECONDS s, $("$REDBREED" status "$work/run" | grep -i 'best seed')"
done
