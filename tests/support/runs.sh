# shellcheck shell=bash
# What the tests of runs share. Source it after tap.sh.

# A search whose generations take milliseconds.
SMALL=(--population 8 --effort 30)
USUAL=(--rules nano --hill hill --no-blueprints --seed 7 "${SMALL[@]}")

# Writes four nano warriors into the folder `hill`.
make_hill() {
    mkdir -p hill
    warrior Imp 'mov.i #0, 1' >hill/imp.red
    warrior Dwarf 'add.ab #4, 3' 'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >hill/dwarf.red
    warrior Clear 'spl #0, 0' 'mov.i 2, <-3' 'djn.f -1, <-20' >hill/clear.red
    warrior Paper 'spl 1, 0' 'spl @0, 27' 'mov.i }-1, >-1' >hill/paper.red
}

# warrior NAME LINE...
warrior() {
    printf '%s\n' ';redcode-nano' ";name $1" ';author test' ';assert 1' "${@:2}"
}

# breed RUN OPTION...: a small run against `hill`, with its output in `out` and `err`.
breed() {
    [[ -d hill ]] || make_hill
    exits 0 redbreed evolve "${USUAL[@]}" --out "$@"
}

# generation RUN: 0 until one is saved.
generation() {
    local found
    found=$(redbreed status "$1" --json 2>/dev/null | sed -n 's/^  "generation" : \([0-9]*\),$/\1/p')
    echo "${found:-0}"
}

# Prints how many generations the usual run takes to crown a second champion.
eventful_length() {
    local length=10
    breed scout --generations $length
    while (($(find scout/champions -name '*.red' | wc -l) < 2)); do
        ((length < 1000)) || fail "the search crowns too few champions"
        length=$((length + 10))
        exits 0 redbreed resume scout --generations $length
    done
    echo $length
}

# true_score FILE: on `hill`, over every position.
true_score() {
    redbreed score --rules nano --hill hill -P --json "$1" | grep -o '"score":[0-9.]*' |
        awk -F: 'NR == 1 { printf "%.2f", $2 }'
}

# await_generation RUN N
await_generation() {
    local deadline=$((SECONDS + 120))
    until (($(generation "$1") >= $2)); do
        ((SECONDS < deadline)) || fail "$1 never got to generation $2: $(cat log)"
        sleep 0.1
    done
}

# launch COMMAND...: starts it in the background as $pid, with its output in `log`.
launch() {
    "$@" >log 2>&1 &
    pid=$!
    trap 'kill "$pid" 2>/dev/null || true' EXIT
}

# launch_run RUN OPTION...: as `breed`, and returns once a generation is saved.
launch_run() {
    [[ -d hill ]] || make_hill
    launch "$REDBREED" evolve "${USUAL[@]}" --out "$@"
    await_generation "$1" 1
}

# finish STATUS: waits for what was launched.
finish() {
    local status=0
    wait "$pid" || status=$?
    trap - EXIT
    [[ $status == "$1" ]] || fail "exited $status, not $1: $(cat log)"
}

# course RUN: the history without its one column that depends on the clock.
course() { redbreed status "$1" --history | cut -d, -f1,3-; }

same_runs() {
    diff <(course "$1") <(course "$2") >&2 || fail "the histories of $1 and $2 differ"
    diff -r "$1/champions" "$2/champions" >&2 || fail "the champions of $1 and $2 differ"
}

# as_unbroken RUN: takes it three generations further, and compares it with one that never stopped.
as_unbroken() {
    local goal=$(($(generation "$1") + 3))
    exits 0 redbreed resume "$1" --generations $goal
    same $goal "$(generation "$1")"
    breed unbroken --generations $goal
    same_runs "$1" unbroken
}

# Runs a command that permissions bind, also for root.
without_privilege() {
    if [[ $(id -u) != 0 ]]; then
        "$@"
    else
        setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$@"
    fi
}

need_permissions() {
    mkdir -m 555 sealed
    if ! without_privilege true || without_privilege touch sealed/probe 2>/dev/null; then
        skip "permissions do not bind this user"
    fi
}
