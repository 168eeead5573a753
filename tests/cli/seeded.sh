#!/bin/bash
# What a run says of its seeds, and export --seeded.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

test_a_seed_that_has_lost_is_reported_and_exported() {
    breed run --effort 400 --generations 30
    exits 3 redbreed export run --seeded
    contains err "has no seeds"
    warrior '<b>Idle' 'add.ab #40, 3' 'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >idle.red
    exits 0 redbreed resume run --seeds idle.red --generations 31
    contains err "Best seed:       $(true_score idle.red), <b>Idle by test"
    contains err "The champion does not descend from a seed"
    exits 0 redbreed export run --seeded
    contains out "Idle by test"
    # Only until the seed is first bettered, since its descendants may soon take the crown.
    until redbreed status run --json | jq -e .seed_result.best_descendant; do
        (($(generation run) < 60)) || fail "the seed gets no work"
        exits 0 redbreed resume run --generations $(($(generation run) + 1))
    done
    exits 0 redbreed export run --seeded -o seeded.red
    exits 0 redbreed status run
    contains out "Best seed   $(true_score idle.red), <b>Idle by test"
    contains out "Descendant  $(true_score seeded.red), "
    exits 0 redbreed status run --json
    contains out '"champion" : "unrelated"'
    exits 0 redbreed report run -o report.html
    contains report.html "The best seed is &lt;b&gt;Idle by test."
    contains report.html "Best descendant"
    exits 2 redbreed export run --seeded --top 2
    contains err "leave out either it or --top"
}

test_the_best_of_many_seeds_is_bred_from() {
    make_hill
    mkdir seeds
    for i in {10..69}; do
        warrior "Dud $i" "dat $i, 0" >"seeds/$i.red"
    done
    cp hill/dwarf.red seeds/40-dwarf.red
    breed run --seeds seeds --generations 1 --effort 1
    contains err "Best seed:       $(true_score hill/dwarf.red), Dwarf by test"
    breed longer --seeds seeds --no-blueprints --generations 40 --effort 300
    contains err "Best seed:       $(true_score hill/dwarf.red), Dwarf by test"
    grep -qE "The champion (descends|was bred) from a seed" err || fail "it is no seed's: $(cat err)"
    redbreed export longer >champion.red
    exits 0 redbreed export longer --seeded
    cmp champion.red out
}

run_tests
