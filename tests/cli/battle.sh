#!/bin/bash
# The battle command, against answers recorded from pMARS and ones that can be worked out.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

warriors() {
    printf ';redcode\n;name Imp\n;author A\n;assert 1\nmov 0, 1\n' >imp.red
    printf ';redcode\n;name Duck\n;author B\n;assert 1\njmp 0\n' >duck.red
    printf ';redcode\n;name Dud\n;author C\n;assert 1\ndat 0\n' >dud.red
}

test_recorded_battles() {
    local arguments expected words count=0
    cd "$TESTS_DIR/data/cases" || return
    while IFS=$'\t' read -r arguments expected; do
        read -ra words <<<"$arguments"
        same "$arguments: $expected" "$arguments: $(redbreed battle "${words[@]}" | xargs)"
        count=$((count + 1))
    done <battles.tsv
    same 55 "$count"
}

test_results_for_a_reader() {
    warriors
    same $'Dud by C scores 0\nDuck by B scores 9\nResults: 0 3 0' \
        "$(redbreed battle -b -r 3 dud.red duck.red)"
    same $'Duck by B scores 9\nDud by C scores 0\nResults: 3 0 0' \
        "$(redbreed battle -b -o -r 3 dud.red duck.red)"
    exits 0 redbreed battle -c 9 duck.red dud.red duck.red
    contains out 'Program "Dud" (length 1) by "C"'
    contains out 'Duck by B scores 4'
    contains out '  Results: 0 1 0 0'
}

test_each_death_in_a_melee_costs_the_last_turn() {
    warriors
    printf ';assert 1\ndjn 0, #9\n' >tenth.red
    deaths() { redbreed battle -bk -c 10 "$@" | awk '{ printf $NF }'; }
    same 100 "$(deaths dud.red duck.red tenth.red)"
    same 110 "$(deaths dud.red tenth.red duck.red)"
    same 1100 "$(deaths dud.red dud.red tenth.red duck.red)"
    # pMARS never ends this one.
    same 001 "$(deaths duck.red duck.red tenth.red)"
}

test_counts_pass_sixteen_bits() {
    warriors
    same $'0 40000\n0 40000' "$(redbreed battle --rules nano -c 2 -bk -r 40000 duck.red duck.red)"
}

test_every_engine_prints_the_same() {
    local engine hill=$TESTS_DIR/../seeds/hills/nano files
    files=("$hill"/*.red)
    for engine in scalar avx2 avx512; do
        REDBREED_ENGINE=$engine redbreed battle --rules nano -bk -P "${files[@]:0:2}" >"$engine"
    done
    [[ -s scalar ]] && cmp scalar avx2 && cmp scalar avx512
}

test_options_from_a_file_and_warriors_from_standard_input() {
    warriors
    printf -- '; a comment\n-b -k -r 4\n"duck.red"\n' >options
    same $'4 0\n0 0' "$(redbreed battle -@ options dud.red)"
    same $'0 0\n4 0' "$(cat dud.red duck.red | redbreed battle -bk -r 4 - -)"
    echo '-@ loop' >loop
    exits 2 redbreed battle -@ loop duck.red
    contains err 'include itself'
}

test_trace_and_picture() {
    warriors
    exits 0 redbreed battle --rules nano -b -c 3 -F 40 --trace --picture round.svg imp.red duck.red
    same 3 "$(grep -ci 'jmp' out)"
    contains out 'Results: 0 0 1'
    contains round.svg '<svg'
}

test_bad_usage_names_the_cause() {
    warriors
    local arguments cause words
    while IFS='|' read -r arguments cause; do
        read -ra words <<<"$arguments"
        exits 2 redbreed battle "${words[@]}" imp.red duck.red
        contains err "$cause"
    done <<'END'
-f -F 4000|choose one
-F 50|at least the distance
-P dud.red|two warriors
-s 150|too small
-r x|-r
-= 1/0|formula
-r 0 --trace|no round
END
    exits 3 redbreed battle imp.red missing.red
    contains err missing.red
}

run_tests
