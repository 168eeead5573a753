#!/bin/bash
# What is said of a score, a run or a warrior is so.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

test_a_weighted_score_is_called_weighted() {
    make_hill
    echo 'imp.red 500' >weights
    breed run --weights weights --generations 1
    grep -q '^Score: .*, weighted' err
    exits 0 redbreed export run
    contains out ';strategy Weighted score'
    contains err '(weighted)'
    contains run/champions/gen-00000001.red ';strategy Weighted score'
    exits 0 redbreed status run
    grep -q '^Score .*, weighted' out
    exits 0 redbreed status run --json
    contains out '"weighted" : true'
    exits 0 redbreed report run -o -
    contains out '<dt>Weighted score'
    exits 0 redbreed tune --hill hill --weights weights --generations 1 --out tuning hill/paper.red
    grep -q '^Hill: .*, weighted' err
    exits 0 redbreed score --hill hill --weights weights hill/paper.red
    grep -q '^Score .*weighted' out
    exits 0 redbreed resume run --hill hill --generations 2
    exits 0 redbreed export run
    lacks out Weighted
    exits 0 redbreed export run --generation 1
    contains out ';strategy Weighted score'
}

test_a_tuning_assembles_as_a_battle_does() {
    make_hill
    warrior Rounds ';assert ROUNDS > 1' 'step equ 79 ;@range 1 .. 79' 'top add.ab #step, bomb' \
        'mov.i bomb, @bomb' 'for (ROUNDS > 1) && (WARRIORS > 1)' 'djn.f top, <-20' rof 'jmp top' \
        'bomb dat #0, #0' >rounds.red
    exits 0 redbreed tune --hill hill --seed 1 --generations 2 --out run -o tuned.red rounds.red
    contains err "before $(true_score rounds.red),"
    cmp -s rounds.red tuned.red || contains err "after $(true_score tuned.red),"
}

# compared RUN RUN: leaves the report in `out`.
compared() { exits 0 redbreed report "$@" -o -; }

test_two_runs_are_on_the_same_hill_only_if_they_are() {
    make_hill
    echo 'imp.red 5' >weights
    warrior Sitter 'jmp 0' >sitter.red
    breed plain --generations 1
    breed weighted --generations 1 --weights weights
    breed held --generations 1 --holdout sitter.red
    lacks err "the hill also holds"
    exits 0 redbreed evolve --hill hill/paper.red --hill hill/imp.red --hill hill/dwarf.red \
        --hill hill/clear.red --generations 1 --out shuffled
    exits 0 redbreed evolve --hill sitter.red --holdout hill/imp.red --generations 1 --out changed
    exits 0 redbreed resume changed --hill hill --generations 2
    contains err "the hill also holds 1 of the holdout's 1"
    compared plain shuffled
    contains out "the same hill"
    compared plain weighted
    contains out "different weights"
    compared plain held
    contains out "different holdouts"
    compared plain changed
    contains out "changed on the way"
}

test_a_copy_is_pointed_out_unless_it_is_of_ones_own_champion() {
    mkdir first
    gzip -dc "$TESTS_DIR/data/runs/private-seeded.sqlite.gz" >first/run.sqlite
    exits 0 redbreed export first --author test
    lacks err warning
    exits 0 redbreed export first
    contains err "near copy of the seed Secretive by test"

    local seed
    warrior Rock 'n for 18' 'mov 19 - n, <n * 40' rof 'jmp -18' | sed 's/^;author.*/;author Me/' >rock
    sed '3a ;strategy Evolved by redbreed, born in generation 3' rock >own.red
    sed '3a ;strategy Descends from Elder by Ann' own.red >owing.red
    warrior Sitter 'jmp 0' >sitter.red
    for seed in own owing; do
        exits 0 redbreed evolve --rules tiny --hill sitter.red --seeds $seed.red --no-blueprints \
            --seed 1 --generations 1 --out $seed
        exits 0 redbreed export $seed --top 20
        contains out "copy of Rock by Me"
        mv err $seed.advice
    done
    contains owing.advice "copy of the seed Rock by Me"
    lacks own.advice "do not send"
}

run_tests
