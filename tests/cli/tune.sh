#!/bin/bash
# tune.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

# A dwarf that bombs itself almost at once.
make_source() {
    make_hill
    warrior Poor $'step   equ  79   ;@range 1 .. 79 ; how far' 'add.ab #step, 3  ; aim' \
        'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >poor.red
}

tune() { exits 0 redbreed tune --rules nano --hill hill --seed 1 "${SMALL[@]}" "$@"; }

test_only_the_constant_changes_and_the_scores_are_true() {
    make_source
    tune --time 1m --target 50 --holdout hill/imp.red --out run -o tuned.red poor.red
    contains err "The gain is real"
    contains err "Holdout: before"
    same "" "$(cat out)"
    same 1 "$(diff poor.red tuned.red | grep -c '^>' || true)"
    same "$(cat poor.red)" "$(sed 's/equ  [0-9]* *;/equ  79   ;/' tuned.red)"
    awk -v stated="$(sed -n 's/^Hill: .*after \([0-9.]*\).*/\1/p' err)" \
        -v margin="$(sed -n 's/^Hill: .*gain .* +\/- \([0-9.]*\).*/\1/p' err)" \
        -v before="$(true_score poor.red)" -v after="$(true_score tuned.red)" \
        'BEGIN { exit !(after > before + 10 && (stated - after) ^ 2 <= margin ^ 2) }'
}

test_the_original_is_kept_without_a_real_gain() {
    make_hill
    warrior Idle 'unused equ 3 ;@range 1 .. 9' 'jmp 0, unused' | sed 's/$/\r/' >idle.red
    tune --generations 3 --out run idle.red
    contains err "the original is kept"
    cmp idle.red out
}

test_a_placeholder_is_a_range_and_the_changes_are_shown() {
    make_source
    sed 's/79 .*/!(77-1)/' poor.red >template.red
    tune --target 50 --generations 2000 --out run template.red
    contains err "from 1 to 77"
    contains err "The gain is real"
    contains err "- step   equ  39"
    contains err "+ $(grep '^step' out)"
}

test_vary_holds_all_else_even_in_a_resumed_run() {
    make_hill
    warrior Poor 'step equ 79' 'start equ 0 ;@range 0 .. 79' 'add.ab #step, bomb' \
        'mov.i bomb, @bomb' ';@choice back' 'jmp -2' ';@or' ';| djn.f -2, <-9' ';@end' \
        'bomb dat 0, start' >poor.red
    tune --vary step --generations 1 --out run -o tuned.red poor.red
    contains err "start: not named by --vary"
    exits 0 redbreed resume run --target 50 --generations 2000
    contains err "The gain is real"
    same "$(cat poor.red)" "$(sed 's/^step equ [0-9]*$/step equ 79/' tuned.red)"
    exits 0 redbreed export run
    contains out "$(grep '^step' tuned.red)"
    for refused in "--vary step,nothing" "--vary step --rewrite"; do
        # shellcheck disable=SC2086 # the words are options
        exits 2 redbreed tune --rules nano --hill hill --out other $refused poor.red
        contains err "--vary"
    done
    [[ ! -e other ]]
}

test_a_load_file_is_tuned() {
    make_hill
    warrior Poor 'add.ab #39, 3' 'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >poor.red
    redbreed asm --rules nano poor.red >poor.rc
    tune --target 50 --generations 2000 --out run -o tuned.rc poor.rc
    contains err "The gain is real"
    same "$(grep -v ADD poor.rc)" "$(grep -v ADD tuned.rc)"
}

test_rewrite_changes_instructions_and_keeps_the_source() {
    make_hill
    warrior Idle 'again jmp again ; all that it does' >idle.red
    exits 3 redbreed tune --rules nano --hill hill --out run idle.red
    contains err "--rewrite"
    tune --rewrite --effort 300 --generations 12 --out run -o tuned.red idle.red
    contains err "The gain is real"
    contains tuned.red ";name Idle"
    awk -v before="$(true_score idle.red)" -v after="$(true_score tuned.red)" \
        'BEGIN { exit !(after > before + 10) }'
    exits 0 redbreed export run
    contains out "copy of Idle by test"
    exits 2 redbreed evolve --rewrite
}

test_a_tuning_resumes_with_its_source_gone() {
    make_source
    tune --target 50 --out unbroken -o whole.red poor.red
    launch "$REDBREED" tune --rules nano --hill hill --seed 1 "${SMALL[@]}" --out stopped -o early.red poor.red
    await_generation stopped 1
    kill -TERM $pid
    finish 0
    contains log "redbreed resume stopped"
    contains early.red ";name Poor"
    tune --generations 2 --out run -o parts.red poor.red
    rm -r hill poor.red parts.red
    exits 0 redbreed resume run --target 50
    contains err "The gain is real"
    cmp whole.red parts.red
    same_runs run unbroken
    mkdir gone
    exits 0 redbreed resume run --target 50 -o gone/tuned.red
    rm -r gone
    exits 0 redbreed resume run --target 50
    cmp whole.red out
    exits 2 redbreed resume run --seeds whole.red
    contains err "takes no --seeds"
}

test_what_cannot_be_tuned_is_refused_before_any_work() {
    make_source
    warrior Broken 'step equ 3' 'mov.i nowhere, step' >broken.red
    for source in hill/imp.red broken.red absent.red; do
        exits 3 redbreed tune --rules nano --hill hill --out run $source
        contains err $source
    done
    exits 1 redbreed tune --hill hill --out run -o absent/tuned.red poor.red
    contains err "cannot write absent/tuned.red"
    exits 2 redbreed tune --hill hill --out run
    [[ ! -e run ]]
}

run_tests
