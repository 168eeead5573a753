#!/bin/bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"

# class_of RULES FILE
class_of() { redbreed score --rules "$1" --hill "$2" -r 1 "$2" | sed -n 's/^Its own class is \(.*\)\.$/\1/p'; }

# built CLASS RULES COMPONENT...
built() {
    redbreed blueprint build --rules "$2" "${@:3}" | grep -v '^;[^a]' >built.red
    same "${*:3}: $1" "${*:3}: $(class_of "$2" built.red)"
}

test_blueprints_get_the_class_that_they_were_written_as() {
    built paper 94nop silk
    built paper/imp 94nop silk-imp
    built paper/stone 94nop paper-stone
    built stone 94nop stone
    built stone/imp 94nop stone-imp
    built scanner 94nop cmp-scanner
    built scanner 94nop jmz-scanner
    built one-shot 94nop oneshot-relay
    built vampire 94nop vampire
    built clear 94nop clear
    built imp 94nop imp-binary
    built "paper +Q" 94nop silk quickscan-mul
    built "paper/scanner +P" 94 silk body2=cmp-scanner switch-on-failure
    built paper 88 paper-88
    built one-shot tiny oneshot-relay
    built paper lp copier
    warrior idle.red Idle Bob "jmp 0"
    same other "$(class_of 94nop idle.red)"
}

test_score_and_rank_sum_up_by_class() {
    sparring_partners partners
    stone mine.red Mine Ann 28
    exits 0 redbreed score --rules nano --hill partners mine.red
    local mean
    mean=$(awk '/(four|twelve).red\)/ { sum += $4 } END { printf "%.1f", sum / 2 }' out)
    same "$mean" "$(awk '/ stone \(2\)$/ { printf "%.1f", $4 }' out)"
    exits 0 redbreed score --rules nano --hill partners --json mine.red
    contains out '{"class":"stone","members":2,'
    exits 0 redbreed rank --rules nano --hill partners mine.red
    grep -qE '^ +3 .* stone$' out || fail "no row of three stones in $(cat out)"
    exits 0 redbreed rank --rules nano --hill partners --json
    contains out '"name":"Imp","author":"Bob","class":"imp","quickscan":false,"pspace":false'
}

test_several_files_are_compared_with_the_first() {
    sparring_partners partners
    warrior dead.red Dead Bob "dat 0, 0"
    exits 0 redbreed score --rules nano --hill partners dead.red partners/four.red
    local score
    score=$(awk '/^Score / && $2 > 0 { printf "%.2f", $2 }' out)
    grep -qE "^ +2 +$score +0.00 +\+$score +0.00\* +stone +Four" out || fail "$(cat out)"
    contains out "Class of opponent"
    contains out "Twelve (twelve.red)"
    exits 0 redbreed score --rules tiny -r 30 --hill partners partners/four.red partners/four.red --json
    grep -qE '"difference":\{"score":0(\.0)?,"margin":[1-9]' out || fail "$(cat out)"
}

test_a_large_hill_is_summed_up_unless_all_rows_are_asked_for() {
    mkdir hill
    local step
    for step in $(seq 5 35); do stone "hill/$step.red" "Step$step" Ann "$step"; done
    exits 0 redbreed score --rules nano --hill hill hill/5.red
    same 5 "$(grep -c '^ .*Step' out)"
    contains out "--all prints all 31"
    exits 0 redbreed score --rules nano --hill hill --all hill/5.red
    same 31 "$(grep -c '^ .*Step' out)"
}

run_tests
