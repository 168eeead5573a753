#!/bin/bash
# Users' own open blueprints, their free lines, and the prior over designs.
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
        --effort 20 --generations 3 --seed 1 --out run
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

test_only_the_chosen_alternatives_remarks_are_live() {
    printf '%s\n' ';assert 1' ';@blueprint body mine' ';@choice pace' '; Splits.' 'top spl #0, 0' ';@or' \
        '; Waits.' ';|top nop 0, 0' ';@end' 'jmp top' >mine.red
    exits 0 redbreed blueprint build --rules tiny --blueprints mine.red mine:pace=1
    same '; Waits.' "$(grep -E '^; (Splits|Waits)' out)"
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

# tiny_run RUN OPTION...: a quick run from the built-in blueprints.
tiny_run() {
    [[ -d hill ]] || make_hill
    exits 0 redbreed evolve --rules tiny -c 600 --hill hill --seed 1 --population 8 --effort 100 \
        --set step-rounds=200 --generations 8 --out "$@"
}

# Makes REDBREED_DATA a copy of the built-in data that has no prior.
without_priors() {
    cp -r "$(redbreed --data-dir)" data
    chmod -R u+w data
    rm -rf data/priors
    mkdir data/priors
    export REDBREED_DATA=$PWD/data
}

test_a_prior_lists_the_runs_different_designs() {
    local recipe
    without_priors
    tiny_run one
    tiny_run other --seed 2
    redbreed blueprint prior one | grep -v '^#' >one.txt
    redbreed blueprint prior one one | grep -v '^#' | cmp one.txt -
    redbreed blueprint prior one other | grep -v '^#' >both.txt
    grep -qvxFf one.txt both.txt || fail "the other run added nothing"
    while read -ra recipe; do
        exits 0 redbreed blueprint build --rules tiny "${recipe[@]}"
    done <both.txt
    breed nano --generations 1
    exits 3 redbreed blueprint prior one nano
    contains err "name runs with the same rules"
    exits 3 redbreed blueprint prior absent
}

test_a_prior_steers_all_but_untuned_runs_and_is_kept() {
    without_priors
    tiny_run plain
    tiny_run untuned --untuned
    printf '%s\n' '# A remark.' 'body=no-such-body' 'body=stone-88' >data/priors/tiny.txt
    tiny_run untuned-too --untuned
    same_runs untuned untuned-too
    tiny_run steered
    redbreed blueprint prior plain >plain.txt
    redbreed blueprint prior steered >steered.txt
    lacks plain.txt 'body=stone-88'
    contains steered.txt 'body=stone-88'
    tiny_run pieced --generations 1
    rm data/priors/tiny.txt
    exits 0 redbreed resume pieced --generations 8
    same_runs steered pieced
}

test_no_champion_or_elite_holds_a_banned_opcode() {
    local ban
    mkdir hill
    warrior Imp 'mov.i #0, 1' >hill/imp.red
    warrior Clear 'mov.i 2, <-3' 'djn.f -1, <-20' >hill/clear.red
    for ban in spl jmp; do
        tiny_run $ban --ban $ban
        redbreed export $ban --top 100 -o $ban/champions
        for file in "$ban"/champions/*.red; do
            exits 0 redbreed asm --rules tiny "$file"
            lacks out "${ban^^}."
        done
    done
}

run_tests
