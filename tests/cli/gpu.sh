#!/bin/bash
# --gpu and `devices`, on whichever OpenCL device comes first. In CI that is PoCL's.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"
# shellcheck source=tests/support/mpirun.sh
source "$TESTS_DIR/support/mpirun.sh"

need_device() {
    local said
    said=$(redbreed resume absent --gpu 4000 2>&1 || true)
    [[ $said == *"the last device here"* ]] || skip "$said"
}

played_on_gpu() { grep -qE '^GPU 0 \(.*\) played [1-9][0-9]* rounds' err || fail "$(cat err)"; }

test_a_gpu_does_not_change_a_run() {
    need_device
    breed off --generations 4 --gpu off
    lacks err GPU
    breed on --generations 2 --gpu 0
    played_on_gpu
    exits 0 redbreed resume on --generations 4 --gpu 0 --threads 1
    played_on_gpu
    lacks err warning:\ GPU
    same_runs off on
}

test_gpus_of_ranks_do_not_change_a_run() {
    need_device
    { [[ -x $REDBREED-mpi ]] && command -v mpirun >/dev/null; } || skip "built without MPI"
    breed off --generations 6 --gpu off
    exits 0 "${MPIRUN[@]}" -n 2 "$REDBREED" evolve "${USUAL[@]}" --threads 1 --out on \
        --generations 6 --gpu 0
    played_on_gpu
    same_runs off on
}

test_a_gpu_does_not_change_scores_or_ranks() {
    need_device
    make_hill
    warrior Switch 'ldp.ab #0, 1' 'jmz 2, #0' 'mov.i 0, 1' 'jmp 0' >hill/switch.red
    local command
    for command in 'score hill/dwarf.red' rank; do
        # shellcheck disable=SC2086
        XDG_CACHE_HOME=$PWD/cache redbreed $command --rules nano --hill hill -P --json --gpu off >plain
        # shellcheck disable=SC2086
        exits 0 redbreed $command --rules nano --hill hill -P --json --gpu 0
        played_on_gpu
        diff plain out
    done
}

test_auto_loads_no_driver_for_a_short_command() {
    need_device
    make_hill
    LD_DEBUG=files exits 0 redbreed score --rules nano --hill hill -r 2 hill/imp.red
    contains err libglib
    lacks err libOpenCL
}

test_devices_says_what_to_install() {
    OCL_ICD_VENDORS=$PWD exits 0 redbreed devices
    contains out "No devices: "
    contains out "; install "
}

test_devices_measures_each() {
    need_device
    exits 0 redbreed devices
    grep -q '^0  ' out || fail "$(cat out)"
    lacks out cannot
    grep -qE '^   94nop +[0-9]+ million turns a second' out || fail "$(cat out)"
}

test_a_wrong_choice_is_refused_before_a_run_is_made() {
    make_hill
    exits 2 redbreed evolve "${USUAL[@]}" --out run --gpu yes
    contains err "--gpu must be auto, off or a number"
    OCL_ICD_VENDORS=$PWD/hill exits 1 redbreed evolve "${USUAL[@]}" --out run --gpu 0
    contains err "; install "
    [[ ! -e run ]] || fail "a run was made"
}

run_tests
