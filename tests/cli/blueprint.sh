#!/bin/bash
# redbreed blueprint.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

own_blueprint() {
    mkdir -p mine
    printf ';@blueprint body mine\nhop equ 7 ;@range 1 .. 99\njmp 0, <hop\n' >mine/mine.red
}

test_list_follows_the_rules() {
    exits 0 redbreed blueprint list --rules 94
    contains out switch-on-failure
    exits 0 redbreed blueprint list --rules 94nop
    contains out quickscan-q2
    lacks out switch-on-failure
}

test_own_blueprint_is_built() {
    own_blueprint
    echo 'Not a blueprint.' >mine/README
    exits 0 redbreed blueprint build --blueprints mine mine:hop=42
    contains out 'hop equ 42'
    contains out ';recipe body=mine:hop=42'
}

test_a_build_keeps_the_users_author_and_marks() {
    printf '%s\n' ';author Me' ';@blueprint body mine' \
        'step equ 3044 ;@range 4 .. CORESIZE-4 gcd 4 if mingap(0:step:24) >= CORESIZE/200 ; a stone' \
        'top add #step, ptr' 'mov ptr, @ptr' ';@choice back' 'jmp top' ';@or' ';|fan djn.f top, <fan-20' \
        ';@end' 'ptr dat 0, 0' >mine.red
    printf '%s\n' ';@blueprint decoy mask' 'step equ 3 ;@range 1 .. 9 if step != 4' 'dat step, 1' >mask.red
    exits 0 redbreed blueprint build --rules 94nop --blueprints mine.red --blueprints mask.red \
        mine:step=2364 quickscan-q2 mask
    mv out built.red
    contains built.red ';author Me'
    contains built.red ';@range 4 .. CORESIZE-4 gcd 4 if mingap(0:step:24) >= CORESIZE/200 ; a stone'
    contains built.red ';@range 1 .. 9 if d_step != 4'
    contains built.red ';|fan djn.f top, <fan-20'
    same "" "$(grep -B1 '^;recipe+' built.red | grep '^;recipe ' | grep -v ',$')"
    # The marks still work: the built warrior is a blueprint with those three genes.
    sed -i 's/^;name .*/;@blueprint body again/' built.red
    exits 0 redbreed blueprint build --rules 94nop --blueprints built.red again:back=1
    same "" "$(cat err)"
    grep -qE '^;recipe body=again:(step=2364,?|back=1,?|d_step=3,?){3}$' out || fail "$(cat out)"
}

test_left_out_blueprint_is_reported() {
    own_blueprint
    echo 'jmp nowhere' >>mine/mine.red
    exits 0 redbreed blueprint list --blueprints mine/mine.red
    contains err '"mine" is left out: mine/mine.red:4'
}

test_printed_recipe_builds_the_same_warrior() {
    redbreed blueprint random --rules tiny --seed 5 >drawn.red
    redbreed blueprint build --rules tiny "$(sed -n 's/^;recipe+ //p; s/^;recipe / /p' drawn.red | tr -d '\n')" >built.red
    cmp drawn.red built.red
    redbreed blueprint random --rules tiny --seed 5 | cmp - drawn.red
}

test_bad_input() {
    mkdir empty
    exits 2 redbreed blueprint draw
    exits 3 redbreed blueprint build no-such-body
    exits 3 redbreed blueprint list --blueprints missing.red
    contains err 'cannot read missing.red'
    exits 3 redbreed blueprint list --blueprints empty
    contains err 'empty holds no blueprint'
    head -c 2000000 /dev/zero >large.red
    exits 3 redbreed blueprint list --blueprints large.red
    contains err 'larger than'
}

test_a_broken_alternative_and_an_impossible_mark_are_named() {
    local cases=$TESTS_DIR/data/cases/input
    exits 0 redbreed blueprint list --rules 94 --blueprints "$cases/bad_alternative.red"
    contains err 'alternative 2 of the choice "a"'
    contains err 'bad_alternative.red:9:'
    exits 0 redbreed blueprint list --rules 94 --blueprints "$cases/impossible_mark.red"
    contains err 'impossible_mark.red:5: the mark allows no value'
}

test_a_label_that_became_an_equ_and_an_alternative_that_dies_are_named() {
    printf '%s\n' ';@blueprint body mine' 'skip equ jmp 1' top ';@choice pace' ';@or' ';|; A remark' \
        ';|step equ 4' ';@end' skip 'hop equ 3 ;@range 2 .. 9' 'for 0' rof 'none equ 0' ';@choice back' \
        'jmp top' ';@or' ';|jmp top+hop' ';@end' 'end top' >mine.red
    exits 0 redbreed blueprint list --rules 94nop --blueprints mine.red
    contains err 'mine.red:3: the label "top" stands above the EQU "step"'
    contains err 'mine.red:16: alternative 2 of the choice "back" nearly always dies'
    same 2 "$(grep -c warning err)"
}

test_components_assemble_in_pmars_as_they_stand() {
    need_pmars
    local file
    for file in "$TESTS_DIR"/../seeds/blueprints/{quickscan,boot,decoy,switch}*.red; do
        exits 0 pmars -r 0 "$file"
        same '' "$(cat err)"
        redbreed asm "$file" | cmp - out
    done
}

test_built_warriors_assemble_in_pmars() {
    need_pmars
    local seed
    for seed in 1 2 3 4; do
        redbreed blueprint random --rules 94 --seed $seed >94.red
        redbreed blueprint random --rules 88 --seed $seed >88.red
        pmars -r 0 94.red >/dev/null 2>err
        pmars -8 -r 0 88.red >/dev/null 2>>err
        same '' "$(cat err)"
    done
}

run_tests
