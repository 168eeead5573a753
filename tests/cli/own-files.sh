#!/bin/bash
# No command destroys what it did not write and was not told to replace.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

make_poor() {
    make_hill
    warrior Poor 'step equ 79 ;@range 1 .. 79' 'add.ab #step, 3' 'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >poor.red
}

# Leaves a proven gain in tuned.red, and a copy of that in proven.
tune_poor() {
    make_poor
    exits 0 redbreed tune --hill hill --seed 1 --target 50 --out run -o tuned.red poor.red
    contains err "The gain is real"
    cp tuned.red proven
}

test_a_resumed_tuning_replaces_only_what_it_wrote() {
    tune_poor
    exits 0 redbreed resume run --generations 1
    contains err "Saved as"
    cp -r run copy
    exits 0 redbreed resume copy --generations 1
    lacks err "Saved as"
    cmp proven out
    echo '; mine' >>tuned.red
    exits 0 redbreed resume run --generations 1
    contains tuned.red '; mine'
    contains err "to replace it, give -o"
    cmp proven out
    exits 0 redbreed resume run --generations 1 -o tuned.red
    cmp proven tuned.red
}

test_an_interrupted_tuning_replaces_its_own_output_with_a_later_champion() {
    make_poor
    exits 0 redbreed tune --hill hill --seed 1 "${SMALL[@]}" --generations 1 --out run -o tuned.red poor.red
    local first
    first=$(true_score tuned.red)
    launch "$REDBREED" resume run --time 1h --checkpoint-every 0.1 --threads 1
    await_generation run 200
    kill -INT "$pid"
    finish 0
    contains log "Saved as"
    awk -v first="$first" -v later="$(true_score tuned.red)" 'BEGIN { exit !(later > first) }'
}

test_a_check_that_shows_no_gain_leaves_a_proven_one() {
    tune_poor
    # Any step beats this, so no check can show a gain.
    warrior Dud 'dat 0, 0' >dud.red
    exits 0 redbreed resume run --hill dud.red --generations 1
    contains err "is left as it was"
    cmp proven tuned.red
}

test_an_output_of_another_kind_leaves_a_warrior_whole() {
    breed run --generations 1
    cp hill/imp.red mine
    exits 2 redbreed rank --hill hill --nash mine
    contains err "mine would be replaced by a file of weights"
    lacks err Played
    exits 2 redbreed report run -o mine
    exits 2 redbreed watch -o mine hill/imp.red hill/dwarf.red
    exits 2 redbreed battle --rules nano --picture mine hill/imp.red hill/dwarf.red
    cmp hill/imp.red mine
    exits 0 redbreed report run -o page
    exits 0 redbreed report run -o page
    echo notes >run/report.html
    exits 2 redbreed report run
    exits 0 redbreed resume run --generations 2 --report-every 1h
    same notes "$(cat run/report.html)"
}

test_a_bad_output_path_is_found_before_the_work() {
    make_hill
    exits 1 redbreed rank --hill hill --nash absent/weights
    lacks err Played
    exits 1 redbreed watch --find tie -o absent/page.html hill/imp.red hill/imp.red
    lacks err Found
    breed run --generations 1
    exits 2 redbreed tune --hill hill --generations 1 --out tuning -o run/run.sqlite hill/dwarf.red
    [[ ! -e tuning ]]
}

test_edited_entries_and_champion_files_stay() {
    breed run --generations 1
    mkdir entries
    exits 0 redbreed export run --name Mine -o entries
    exits 0 redbreed export run --name Mine -o entries
    same entries/mine.red "$(echo entries/*)"
    echo '; my note' | tee -a entries/mine.red run/champions/*.red >/dev/null
    exits 0 redbreed export run --name Mine -o entries
    contains entries/mine.red 'my note'
    contains entries/mine.2.red ';name Mine'
    exits 0 redbreed resume run --generations 2
    contains run/champions/gen-00000001.red 'my note'
}

test_a_hill_keeps_every_edit_of_a_member() {
    make_hill
    exits 0 redbreed hill init koth --rules nano
    exits 0 redbreed hill challenge koth hill/imp.red
    local member=(koth/*.red)
    echo '; first' >>"${member[0]}"
    exits 0 redbreed hill show koth
    echo '; second' >>"${member[0]}"
    exits 0 redbreed hill show koth
    cat koth/.*.changed* >kept
    contains kept '; first'
    contains kept '; second'
}

run_tests
