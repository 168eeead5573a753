#!/bin/bash
# Runs on several MPI ranks, all on this machine and joined by shared memory.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

# shellcheck source=tests/support/mpirun.sh
source "$TESTS_DIR/support/mpirun.sh"

need_mpi() {
    [[ -x $REDBREED-mpi ]] && command -v mpirun >/dev/null && return
    skip "built without MPI"
}

EVOLVE=("$REDBREED" evolve "${USUAL[@]}" --threads 1 --out run)

test_ranks_do_not_change_a_run_and_only_rank_0_has_files() {
    # With the usual effort, rank 0 of a busy machine can play everything before it has sent a job.
    local USUAL=("${USUAL[@]}" --effort 1000) EVOLVE=("${EVOLVE[@]}" --effort 1000)
    need_mpi
    make_hill
    mkdir elsewhere
    exits 0 "${MPIRUN[@]}" -n 1 "${EVOLVE[@]}" --generations 12 : \
        -n 2 --wdir "$PWD/elsewhere" -x REDBREED_DATA=absent "${EVOLVE[@]}" --generations 12
    contains err "3 threads on 3 ranks"
    grep -qE '^Other ranks played [1-9][0-9]+ rounds' err || fail "$(cat err)"
    same 1 "$(grep -c '^;redcode' out)"
    same "" "$(ls elsewhere)"
    exits 0 redbreed resume run --generations 16
    exits 0 "${MPIRUN[@]}" -n 2 "$REDBREED" resume run --generations 20 --threads 2
    contains err "4 threads on 2 ranks"
    as_unbroken run
}

# Each rank leaves its process number in a file named for its rank.
launch_ranks() {
    make_hill
    # shellcheck disable=SC2016
    launch "${MPIRUN[@]}" -n 2 sh -c 'echo $$ >rank$OMPI_COMM_WORLD_RANK; exec "$@"' sh \
        "${EVOLVE[@]}" --checkpoint-every 0.05s
    await_generation run 3
}

test_a_killed_rank_ends_the_job_and_loses_nothing() {
    need_mpi
    launch_ranks
    kill -KILL "$(cat rank1)"
    finish 137
    as_unbroken run
}

# A process that spins is only ever taken off its core, which this does not count.
sleeps() { awk '$1 == "voluntary_ctxt_switches:" { print $2 }' "/proc/$1/status"; }

test_a_waiting_rank_sleeps_and_a_signal_to_all_saves() {
    need_mpi
    launch_ranks
    local slept
    kill -STOP "$(cat rank0)"
    sleep 0.3
    slept=$(sleeps "$(cat rank1)")
    sleep 1
    slept=$(($(sleeps "$(cat rank1)") - slept))
    kill -CONT "$(cat rank0)"
    kill -TERM "$(cat rank1)" "$(cat rank0)"
    finish 0
    ((slept >= 3 && slept <= 2000)) || fail "a waiting rank slept $slept times"
    contains log "Interrupted: saved generation $(generation run) "
}

test_an_error_is_told_once_and_ends_all_ranks() {
    need_mpi
    exits 3 "${MPIRUN[@]}" -n 2 "$REDBREED" evolve --rules nano --hill absent --out run
    same 1 "$(grep -c '^redbreed: .*absent' err)"
}

test_ranks_carry_pspace_and_rivals() {
    need_mpi
    make_hill
    warrior Switch 'ldp.ab #0, 1' 'jmz 2, #0' 'mov.i 0, 1' 'jmp 0' >hill/switch.red
    exits 0 "${MPIRUN[@]}" -n 2 "${EVOLVE[@]}" --coevolve --generations 60
    grep -qE '^Other ranks played [1-9][0-9]+ rounds' err || fail "$(cat err)"
    breed alone --coevolve --generations 60
    same_runs run alone
}

test_ranks_play_melees_under_tournament_rules() {
    local rules=(--warriors 3 --write-limit 40 --formula 'W-S' --effort 1000 --generations 6)
    need_mpi
    make_hill
    exits 0 "${MPIRUN[@]}" -n 2 "${EVOLVE[@]}" "${rules[@]}"
    grep -qE '^Other ranks played [1-9][0-9]+ rounds' err || fail "$(cat err)"
    breed alone "${rules[@]}"
    same_runs run alone
}

test_a_rank_of_another_build_is_refused() {
    need_mpi
    make_hill
    cp "$REDBREED-mpi" other
    echo >>other
    exits 1 "${MPIRUN[@]}" -n 1 "${EVOLVE[@]}" --generations 2 : -n 1 "$PWD/other" evolve
    contains err "rank 1 runs another build than rank 0"
}

test_a_plain_start_does_not_load_mpi() {
    ldd "$REDBREED-main" >libraries
    contains libraries libsqlite3
    lacks libraries libmpi
}

run_tests
