#!/bin/bash
# The search's signature: a digest of the course of a few small runs. It is the same for every
# compiler, processor and number of threads. A change that should not alter the search keeps it.
# One that does gets new digests here, a higher SEARCH_REVISION in evolver/search/resumption.c, and a
# `make compare` in its commit message. This writes the new digests into this file:
#     make -C build check check_PROGRAMS= TESTS=tests/cli/signature.sh REDBREED_REPIN=1
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

# Short steps, so that these few generations hold every kind of move. The runs are --untuned, or
# else use no blueprints, so that a new prior leaves the digests alone.
QUICK=("${SMALL[@]}" --effort 300 --set step-rounds=300)

# signed DIGEST COMMAND...: the run's counts and scores in each generation have that digest.
signed() {
    local digest
    exits 0 redbreed "${@:2}" --seed 7 --out run
    digest=$(redbreed status run --history | cut -d, -f1,3-9 | sha256sum | cut -c1-12)
    if [[ -n ${REDBREED_REPIN:-} ]]; then
        sed -i "s/signed $1/signed $digest/" "$TESTS_DIR/cli/signature.sh"
        skip "repinned to $digest"
    fi
    same "$1" "$digest"
}

test_nano_from_random_code() {
    make_hill
    signed 36752e1368ec evolve --rules nano --hill hill --from-scratch "${SMALL[@]}" --effort 300 \
        --generations 80
}

test_tiny_from_blueprints_and_seeds() {
    make_hill
    signed 52f6d73d9197 evolve --rules tiny -c 1000 --hill hill --seeds hill --untuned \
        "${QUICK[@]}" --generations 30
}

test_pspace() {
    make_hill
    warrior Switch 'ldp.ab #0, 1' 'jmz 2, #0' 'mov.i 0, 1' 'jmp 0' >hill/switch.red
    signed d25f32c9ddfd evolve --rules nano --hill hill --no-blueprints "${SMALL[@]}" --effort 300 \
        --generations 20
}

test_melee() {
    make_hill
    signed 70ab383ee20d evolve --rules 94m -s 400 -c 200 -l 5 -d 5 --hill hill --from-scratch \
        "${SMALL[@]}" --effort 300 --generations 12
}

test_tuning() {
    make_hill
    warrior Stone 'step equ 40 ;@range 1 .. 79' 'gap equ 2 ;@range 1 .. 79' 'add.ab #step, 3' \
        'mov.i 2, @2' 'djn.f -2, <gap' 'dat 0, 0' >stone.red
    signed ea3743bcf3d3 tune stone.red --rules nano --hill hill "${SMALL[@]}" --generations 20
}

test_tiny_from_open_designs() {
    make_hill
    signed 0d7a76cc8553 evolve --rules tiny -c 600 --hill hill --untuned "${QUICK[@]}" \
        --generations 30
}

test_a_league() {
    make_hill
    signed 766fc11a8ac6 evolve --rules nano --hill hill --from-scratch --coevolve "${QUICK[@]}" \
        --generations 20
}

test_rewriting() {
    make_hill
    signed 2d481ec64b0f tune hill/dwarf.red --rewrite --rules tiny -c 600 --hill hill "${QUICK[@]}" \
        --generations 15
}

run_tests
