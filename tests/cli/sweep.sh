#!/bin/bash
# The sweep command.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"

# dwarf STEP START: its source, on standard output.
dwarf() {
    warrior /dev/stdout '<b>Dwarf' Ann "step equ $1" "start equ $2" "top add #step*WARRIORS, bomb" \
        "mov bomb, @bomb" "jmp top" "bomb dat #0, #start" | cat
}

prepare() {
    sparring_partners hill
    dwarf "${1:-2}" 0 >dwarf.red
}

sweep() { exits 0 redbreed sweep --rules nano --hill hill "$@"; }
refuses() {
    exits "$1" redbreed sweep --rules nano --hill hill "${@:3}"
    contains err "$2"
}

# exact_score RULES STEP START: by `score`, of the file with these numbers typed in.
exact_score() {
    dwarf "$2" "$3" >typed.red
    redbreed score --rules "$1" --hill hill -P typed.red | sed -n 's/^Score \([0-9.]*\).*/\1/p'
}

test_each_row_is_the_score_of_the_file_with_those_numbers() {
    prepare 1+1
    sweep --vary step=-4..8:3 --vary 'start=0..CORESIZE/40:2' --csv table.csv dwarf.red
    {
        echo step,start,score,margin,rounds
        for step in -4 -1 2 5 8; do
            for start in 0 2; do
                echo "$step,$start,$(exact_score nano $step $start),0.000000,568"
            done
        done
    } | cmp - table.csv
    contains out "$(sort -t, -k3,3nr -s table.csv |
        awk -F, 'NR == 1 { printf "Best:       %.2f, with step = %d, start = %d", $3, $1, $2 }')"
    contains out "$(printf 'As written: %.2f, with step = 2' "$(exact_score nano 1+1 0)")"
}

test_a_race_spends_most_near_the_top_and_states_true_scores() {
    prepare
    local options=(--rules 94nop -c 300 -l 5 -d 5 --hill hill)
    sed -i 's/^top.*/top add #step, bomb/' dwarf.red
    exits 0 redbreed sweep "${options[@]}" --vary step=1..50 --vary start=0..12:4 --threads 2 \
        --json --csv table.csv dwarf.red
    same 201 "$(wc -l <table.csv)"
    awk -F, 'NR > 1 { sum[$5] += $3; count[$5]++; if (!few || $5 < few) few = $5; if ($5 > many) many = $5 }
        END { exit !(count[many] == 20 && many >= 8 * few && sum[many] / 20 > sum[few] / count[few]) }' table.csv
    sed -i "s/^step.*/step equ $(first_number step out)/; s/^start.*/start equ $(first_number start out)/" dwarf.red
    redbreed score "${options[@]}" -P --json dwarf.red >true.json
    awk -v stated="$(first_number score out)" -v margin="$(first_number margin out)" \
        -v exact="$(first_number score true.json)" 'BEGIN { exit !((stated - exact) ^ 2 <= margin ^ 2 + 1e-9) }'
}

test_with_p_space_a_stated_score_has_two_whole_matches() {
    sparring_partners hill
    stone switch.red Switch Ann step "step equ 4"
    sed -i 's/^jmp top/ldp #0, #0\n&/' switch.red
    sweep --vary step=1..2 --match-rounds 3000 --csv table.csv switch.red
    same "24000 24000" "$(tail -n +2 table.csv | cut -d, -f4 | xargs)"
}

test_threads_change_nothing() {
    prepare
    sweep --vary step -r 3 --threads 1 --csv - dwarf.red
    contains err "Best:"
    mv out one.csv
    sweep --vary step -r 3 --threads 3 --csv - dwarf.red
    cmp one.csv out
    same 80 "$(wc -l <out)"
}

test_a_mark_gives_the_values_and_an_inverse_follows() {
    sparring_partners hill
    warrior ring.red Ring Ann 'points equ 3 ;@oneof 3 7 9' 'step equ 27 ;@inverse points' \
        'gap equ 9 ;@range 1 .. 12 gcd 4' 'mov.i #gap, step'
    sweep --vary points,gap --csv - ring.red
    same "3,4 3,12 7,4 7,12 9,4 9,12" "$(tail -n +2 out | cut -d, -f1,2 | xargs)"
    warrior typed.red Ring Ann 'mov.i #12, 23'
    contains out "7,12,$(redbreed score --rules nano --hill hill typed.red | sed -n 's/^Score \([0-9.]*\).*/\1/p'),"
}

test_values_that_do_not_assemble_get_no_score() {
    prepare
    sed -i 's/^top/;assert step != 3\n&/' dwarf.red
    sweep --vary step=2..4 --csv table.csv -o page.html dwarf.red
    contains err "1 of the 3 sets of values do not assemble"
    contains err "dwarf.red:6"
    contains table.csv "3,,,0"
    refuses 3 "none of the values assembles" --vary step=3..3 dwarf.red
}

test_a_file_as_people_save_it_gives_the_same_scores() {
    prepare
    sweep --vary step=1..9 --csv clean.csv dwarf.red
    sed 's/$/\r/' dwarf.red | iconv -t UTF-16 >saved.red
    sweep --vary ' step = 1 .. 9' --csv saved.csv saved.red
    cmp clean.csv saved.csv
}

test_pages_stand_alone_and_keep_text_as_text() {
    prepare
    sweep --vary step -o curve.html dwarf.red
    sweep --vary step=1..5 --vary start=1..3 -o surface.html dwarf.red
    for page in curve.html surface.html; do
        contains $page "&lt;b&gt;Dwarf: step"
        lacks $page "<script"
        lacks $page "http:"
        lacks $page nan%
    done
    same 20 "$(grep -c '<circle class="finalist"' curve.html)"
    # The bitmap has 5 by 3 cells in rows of 8 bytes, and the best has the lightest shade.
    sed -n 's/.*base64,\([^"]*\).*/\1/p' surface.html | base64 -d >surface.bmp
    same "5 3" "$(od -An -tu4 -j18 -N8 surface.bmp | xargs)"
    read -r _ step start _ < <(sed -n 2p out)
    same 255 "$(od -An -tu1 -j$((1078 + 8 * (start - 1) + step - 1)) -N1 surface.bmp | xargs)"
}

test_bad_input_names_the_cause_and_loses_nothing() {
    prepare
    cp dwarf.red mine.red
    refuses 2 mine.red --vary step -o mine.red dwarf.red
    refuses 2 dwarf.red --vary step --csv dwarf.red dwarf.red
    cmp mine.red dwarf.red
    refuses 1 missing/page.html --vary step -o missing/page.html dwarf.red
    same "" "$(cat out)"
    refuses 2 "name one file" --vary step -o both --csv ./both dwarf.red
    refuses 2 "--vary NAME" dwarf.red
    refuses 2 "it has step, start" --vary Step dwarf.red
    refuses 2 "names step twice" --vary step --vary step dwarf.red
    refuses 2 "one or two EQUs" --vary step,start,top dwarf.red
    for range in 9..1 1-9 1..9:0 '' 1..; do
        refuses 2 "step=100..200" --vary "step=$range" dwarf.red
    done
    refuses 2 "4000000 sets of values" --vary step=1..2000 --vary start=1..2000 dwarf.red
    sed -i '1i idle equ 4' dwarf.red
    refuses 3 "every value gives the same code" --vary idle dwarf.red
}

run_tests
