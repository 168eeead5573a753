#!/bin/bash
# The asm command, and pMARS's recorded answers in tests/data/cases.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
CASES=$TESTS_DIR/data/cases

# Only their form trips pMARS, so they must give the listing of the clean file.
is_kinder() { [[ $1 =~ ^form_(bom|cr_only|ctrl_z_no_end|long_comment|quoted)$ ]]; }

test_every_case_gives_its_answer() {
    local answer name options count=0
    for answer in "$CASES"/*.lst "$CASES"/*.err; do
        name=$(basename "$answer")
        name=${name%%.*}
        options=()
        [[ $answer != *.88.??? ]] || options=(-8)
        if is_kinder "$name"; then
            exits 0 redbreed asm "$CASES/$name.red"
            sed "s/form_crlf/$name/" "$CASES/form_crlf.lst" | cmp - out || fail "$name differs"
            same "" "$(cat err)"
        elif [[ $answer == *.lst ]]; then
            exits 0 redbreed asm "${options[@]}" "$CASES/$name.red"
            cmp "$answer" out || fail "$name differs"
            [[ ! -e ${answer%.lst}.warn ]] || contains err warning:
        else
            exits 3 redbreed asm "${options[@]}" "$CASES/$name.red"
            same "" "$(cat out)"
            contains err error:
        fi
        count=$((count + 1))
    done
    same 58 "$count"
}

test_each_line_that_88_forbids_is_named() {
    exits 3 redbreed asm --rules 88 "$CASES/asm_88_illegal.red"
    same "6 7 8 9 10 11 12 13" "$(sed -n 's/.*red:\([0-9]*\):.*error.*/\1/p' err | xargs)"
}

test_a_dash_is_standard_input() {
    redbreed asm - <"$CASES/asm_registers.red" | cmp - "$CASES/asm_registers.lst"
    echo "mov 1" >bad.red
    exits 3 redbreed asm - <bad.red
    contains err "standard input:1:1: error"
}

test_rules_set_the_constants() {
    echo "dat CORESIZE/4, MAXLENGTH" >w.red
    exits 0 redbreed asm --rules tiny -l 7 w.red
    contains out 'DAT.F  $   200, $     7'
}

test_control_characters_do_not_reach_the_terminal() {
    printf ';name a\033[2Jb\ndat 0\n' >w.red
    exits 0 redbreed asm w.red
    contains out 'Program "a[2Jb"'
}

test_unreadable_input_is_named() {
    exits 3 redbreed asm missing.red
    contains err "cannot read missing.red"
    exits 3 redbreed asm .
    exits 3 redbreed asm /dev/zero
    contains err "limit of 4 MiB"
    exits 2 redbreed asm
}

run_tests
