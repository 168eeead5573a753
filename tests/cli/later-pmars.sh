#!/bin/bash
# Agreement with pMARS 0.9.4, built with -DRWLIMIT, which REDBREED_PMARS_094 names.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

need_later_pmars() {
    [[ -x ${REDBREED_PMARS_094:-} ]] || skip "REDBREED_PMARS_094 does not name pMARS 0.9.4"
    export REDBREED_PMARS=$REDBREED_PMARS_094
}

# Half of the fields are small, so that operands often meet each other and the running cell.
random_warrior() {
    local opcodes=(mov mov mov add sub mul div mod jmz jmn djn djn seq sne slt spl spl spl jmp nop ldp stp)
    local modifiers=(a b ab ba f x i) modes='#$@<>*{}' line
    printf '%s\n' ';assert 1' 'spl.b #0, <3'
    for ((line = 0; line < 5; line++)); do
        echo "${opcodes[RANDOM % ${#opcodes[@]}]}.${modifiers[RANDOM % 7]}" \
            "${modes:RANDOM%8:1}$((RANDOM % 2 ? RANDOM % 5 - 2 : RANDOM % 60))," \
            "${modes:RANDOM%8:1}$((RANDOM % 2 ? RANDOM % 5 - 2 : RANDOM % 60))"
    done
}

test_random_battles_under_limits() {
    need_later_pmars
    local limits=(60 30 20 15 12 5) battle options expected compared=0
    RANDOM=1
    for ((battle = 0; battle < ${REDBREED_BATTLES:-100}; battle++)); do
        random_warrior >1.red
        random_warrior >2.red
        random_warrior >3.red
        options=(-s 60 -c 200 -p 12 -l 6 -R "${limits[RANDOM % 6]}" -W "${limits[RANDOM % 6]}" -b -r 60 -F 17 1.red 2.red)
        ((battle % 4)) || options+=(3.red)
        # pMARS 0.9.4 never ends a melee in which a warrior dies on the last turn.
        expected=$(timeout 2 "$REDBREED_PMARS" "${options[@]}") || continue
        same "$expected" "$(redbreed battle "${options[@]}")"
        compared=$((compared + 1))
    done
    ((compared * 4 > battle * 3)) || fail "pMARS ended only $compared of $battle battles"
}

test_random_expressions_and_load_files() {
    need_later_pmars
    local operators=(+ - '*' + - '*' '<' '>' '&&' '||' '!=' '>=') file line term
    RANDOM=1
    for ((file = 0; file < 10; file++)); do
        {
            printf '%s\n' ';assert 1' 'org 2' 'pin 7' "nop VERSION, READLIMIT-1 ; not joined \\"
            for ((line = 0; line < 90; line++)); do
                printf 'dat 0, %d' $((RANDOM % 9))
                for ((term = 0; term < 6; term++)); do
                    printf '%s%d' "${operators[RANDOM % ${#operators[@]}]}" $((RANDOM % 9))
                done
                echo
            done
        } >sums.red
        same "$(pmars -A sums.red)" "$(redbreed asm --dialect 0.9.4 -A sums.red 2>/dev/null)"
    done
    same "$(pmars -A sums.red sums.red)" "$(redbreed battle --dialect 0.9.4 -A sums.red sums.red 2>/dev/null)"
}

run_tests
