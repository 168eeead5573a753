#!/bin/bash
# The progress line of long commands. Its first drawing waits for no clock.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"

# shows TOTAL ARGUMENT...: on a terminal, the command counts rounds against TOTAL, which is a
# pattern, and erases the line before it prints anything else.
shows() {
    command -v script >/dev/null || skip "script is not installed"
    local erase=$'\r\033\\[K' line='\[[#.]{12}\] +[0-9]+% [0-9.kM]+ of'
    TERM=xterm script -qec "'$REDBREED' ${*:2}" /dev/null >screen
    grep -aEq "$line $1 rounds" screen || fail "no total of $1: $(cat -v screen)"
    sed -E "s/$line [0-9.kM]+ rounds(, [0-9a-z]+ left)?$erase//g" screen >rest
    lacks rest '[...'
}

test_score_counts_the_rounds_of_all_files() {
    sparring_partners hill
    shows 1.7k score --rules nano --hill hill hill/imp.red hill/four.red hill/clear.red
}

test_rank_counts_the_rounds_of_all_pairs() {
    sparring_partners hill
    shows 10k rank --rules tiny --hill hill -r 1000
    shows '[0-9.]+[kM]' rank --rules tiny --hill hill --no-cache
}

test_a_battle_counts_its_rounds_with_p_space_or_without() {
    sparring_partners hill
    warrior switch.red Switch Ann "ldp #0, 1" "jmp 0"
    shows 500 battle --rules tiny -b -r 500 --threads 2 hill/imp.red hill/four.red
    shows 30 battle --rules tiny -b -r 30 switch.red hill/four.red
}

test_a_sweep_counts_the_rounds_of_all_values() {
    sparring_partners hill
    stone stone.red Stone Ann step "step equ 4"
    shows 5.68k sweep --rules nano --hill hill --vary step=1..8 stone.red
}

test_a_hill_counts_the_rounds_of_all_challengers() {
    sparring_partners partners
    exits 0 redbreed hill init hill --rules nano -r 100
    shows 400 hill challenge hill partners
}

test_export_and_report_count_the_rounds_of_their_rank() {
    breed run 1 --rules tiny
    XDG_CACHE_HOME=$PWD/one shows '[0-9.]+[kM]?' export run
    XDG_CACHE_HOME=$PWD/two shows '[0-9.]+[kM]?' report run
}

run_tests
