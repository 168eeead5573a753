#!/bin/bash
# The search's signature: a digest of the course of a few small runs. It is the same for every
# compiler, processor and number of threads. A change that should not alter the search keeps it.
# One that does gets new digests here, a higher SEARCH_REVISION in evolver/search/resumption.c, and a
# `make compare` in its commit message.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

# signed DIGEST COMMAND...: the run's counts and scores in each generation have that digest.
signed() {
    exits 0 redbreed "${@:2}" --seed 7 --out run
    same "$1" "$(redbreed status run --history | cut -d, -f1,3-9 | sha256sum | cut -c1-12)"
}

test_nano_from_random_code() {
    make_hill
    signed cf49bd6c4216 evolve --rules nano --hill hill --from-scratch "${SMALL[@]}" --effort 300 \
        --generations 80
}

test_tiny_from_blueprints_and_seeds() {
    make_hill
    signed da3e300b4e6a evolve --rules tiny -c 1000 --hill hill --seeds hill "${SMALL[@]}" \
        --effort 300 --generations 40
}

test_pspace() {
    make_hill
    warrior Switch 'ldp.ab #0, 1' 'jmz 2, #0' 'mov.i 0, 1' 'jmp 0' >hill/switch.red
    signed eaf180ce672d evolve --rules nano --hill hill --no-blueprints "${SMALL[@]}" --effort 300 \
        --generations 20
}

test_melee() {
    make_hill
    signed 9ec214c6a9a6 evolve --rules 94m -s 400 -c 200 -l 5 -d 5 --hill hill --from-scratch \
        "${SMALL[@]}" --effort 300 --generations 12
}

test_tuning() {
    make_hill
    warrior Stone 'step equ 40 ;@range 1 .. 79' 'gap equ 2 ;@range 1 .. 79' 'add.ab #step, 3' \
        'mov.i 2, @2' 'djn.f -2, <gap' 'dat 0, 0' >stone.red
    signed 62eec1efee58 tune stone.red --rules nano --hill hill "${SMALL[@]}" --generations 20
}

test_halving_from_blueprints_and_seeds() {
    make_hill
    signed 4d475133da6f evolve --rules tiny -c 1000 --hill hill --seeds hill --set strategy=halving \
        --set siblings=8 --set founders=8 --set candidates=2 --effort 100 --generations 15
}

test_families_from_open_designs() {
    make_hill
    signed 6530e48914b0 evolve --rules tiny -c 600 --hill hill --untuned --set youth=6 \
        --set pool-founders=3 --set library-founders=3 --set nursery-candidates=2 \
        --set entry-bouts=40 --set trial-children=4 --set maturity=8 --set siblings=4 \
        --set candidates=2 --set confirmation-bouts=20 --set most-confirmation-bouts=40 \
        --effort 20 --generations 20
}

run_tests
