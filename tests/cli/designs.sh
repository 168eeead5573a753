#!/bin/bash
# Users' own open blueprints, and their free lines.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

# design LINE: an open body with that line in its loop.
design() {
    printf '%s\n' ';assert 1' ';@blueprint body mine' ';@open' 'hits equ 1 ;@range 1 .. 3' \
        'top spl #0, 0' "$1" 'jmp top' >mine.red
}

test_a_free_line_is_repeated_and_varied() {
    design 'mov.i <10, <20 ;@free hit a-far b-far times hits'
    exits 0 redbreed blueprint build --rules tiny --blueprints mine.red mine:hits=2,hit2-b=77,hit2-bm=7
    cp out built.red
    exits 0 redbreed asm --rules tiny built.red
    same 'MOV.I<10,<20 MOV.I<10,}77' "$(grep MOV out | tr -d ' ' | xargs -d '\n')"
}

test_a_label_of_three_letters_is_no_opcode() {
    design 'hit mov.i #10, <20 ;@free hit a-number'
    redbreed blueprint build --rules tiny --blueprints mine.red mine:hit-a=77 >built.red
    exits 0 redbreed asm --rules tiny built.red
    same 'MOV.I#77,<20' "$(grep MOV out | tr -d ' ')"
}

test_a_run_breeds_from_the_users_design() {
    make_hill
    design 'mov.i <10, <20 ;@free hit a-far b-far times hits'
    exits 0 redbreed evolve --rules tiny -c 600 --hill hill --no-blueprints --blueprints mine.red \
        --set strategy=families --effort 20 --generations 3 --seed 1 --out run
    contains out "Design: mine"
}

test_a_design_stays_if_some_choice_avoids_the_bans() {
    printf '%s\n' ';assert 1' ';@blueprint body mine' ';@open' ';@choice pace' 'top spl #0, 0' ';@or' \
        ';|top nop 0, 0' ';@end' 'mov.i <10, <20' 'jmp top' >mine.red
    exits 0 redbreed blueprint build --rules tiny --ban spl --blueprints mine.red mine:pace=1
    contains out 'top nop'
    exits 0 redbreed blueprint list --rules tiny --ban spl,nop --blueprints mine.red
    contains err 'the blueprint "mine" is left out'
}

test_remarks_on_other_alternatives_are_not_exported() {
    printf '%s\n' ';assert 1' ';@blueprint body mine' ';@choice pace' '; Splits.' 'top spl #0, 0' ';@or' \
        '; Waits.' ';|top nop 0, 0' ';@end' 'jmp top' >mine.red
    exits 0 redbreed blueprint build --rules tiny --blueprints mine.red mine:pace=1
    same '; Waits.' "$(grep -E 'Splits|Waits' out)"
}

test_a_bad_mark_is_explained() {
    design 'mov.i <10, <20 ;@free hit everything'
    exits 3 redbreed blueprint build --rules tiny --blueprints mine.red mine
    contains err "mine.red:6"
    contains err ";@free NAME PARTS"
    design 'mov.i <10, <20 ;@free hit a times many'
    exits 3 redbreed blueprint build --rules tiny --blueprints mine.red mine
    contains err '"many" cannot count the copies'
    design 'mov.i <10 ;@free hit a'
    exits 3 redbreed blueprint build --rules tiny --blueprints mine.red mine
    contains err "both operands"
}

run_tests
