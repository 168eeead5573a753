#!/bin/bash
# The score command.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

NANO_HILL=$TESTS_DIR/../seeds/hills/nano

warriors() {
    mkdir hill
    printf ';name Duck\n;assert 1\njmp 0\n' | tee duck.red >hill/duck.red
    printf ';name Dud\n;assert 1\ndat 0\n' >hill/dud.red
}

test_table_and_json() {
    warriors
    exits 0 redbreed score --rules nano -P --hill hill duck.red
    contains out ' 100.00    0.00    0.00   300.00    0.00  Dud (dud.red)'
    contains out 'Score 200.000000 (exact) over 284 rounds'
    exits 0 redbreed score --rules nano -r 10 --json --hill hill duck.red
    contains out '[{"file":"duck.red","name":"Duck"'
    contains out '"wins":10,"ties":10,"losses":0,"rules":"nano","opponents":[{'
}

test_every_position_is_what_battle_plays() {
    local files=("$NANO_HILL"/*.red) opponent wins ties points=0
    for opponent in "${files[@]}"; do
        read -r wins ties < <(redbreed battle --rules nano -bk -P "${files[0]}" "$opponent")
        points=$((points + 3 * wins + ties))
    done
    exits 0 redbreed score --rules nano -P --hill "$NANO_HILL" "${files[0]}"
    contains out "$(awk "BEGIN { printf \"Score %.6f\", 100 * $points / (142 * ${#files[@]}) }")"
}

test_a_sample_has_an_interval_and_does_not_depend_on_threads() {
    local files=("$NANO_HILL"/*.red) threads exact
    for threads in 1 3; do
        redbreed score --rules nano -r 60 --threads $threads --hill "$NANO_HILL" "${files[0]}" >"on$threads"
    done
    cmp on1 on3
    exact=$(redbreed score --rules nano -P --hill "$NANO_HILL" "${files[0]}" | awk '/^Score/ { print $2 }')
    awk -v exact="$exact" '/^Score/ { ok = $4 > 0 && ($2 - exact) ^ 2 < $4 ^ 2 } END { exit !ok }' on1
}

test_pspace_lasts_from_round_to_round() {
    warriors
    # Dies unless an earlier round has left its mark.
    printf ';assert 1\nldp #1, 2\nstp #1, #1\njmn 0, #0\n' >learner.red
    exits 0 redbreed score --rules nano -r 10 --json --hill duck.red learner.red
    contains out '"wins":0,"ties":9,"losses":1'
}

test_pspace_is_scored_by_whole_matches() {
    warriors
    # Lives through the first round of a match, and dies in the others.
    printf ';assert 1\nldp #1, 2\nstp #1, #1\njmz 0, #0\n' >sprinter.red
    exits 0 redbreed score --rules tiny -r 600 --hill duck.red sprinter.red
    contains out 'Played 3 matches of 250 rounds'
    contains out 'Score 0.400000 +/- '
    exits 0 redbreed score --rules tiny -r 20 --match-rounds 5 --json --hill duck.red sprinter.red
    contains out '"wins":0,"ties":4,"losses":16'
    contains out '"matches":4,"match_rounds":5'
    exits 0 redbreed score --rules tiny -r 20 --hill duck.red duck.red
    contains out 'Played 20 rounds against each opponent.'
}

# In pMARS, matches of 250 rounds between these two average 91, with a deviation of 22.
test_a_slow_switchers_interval_holds_the_mean_of_many_matches() {
    need_shared
    local folder=$REDBREED_SHARED/warriors/slow-switchers seed
    for seed in 1 2; do
        exits 0 redbreed score --rules 94 --seed $seed -r 2000 --hill "$folder/aggression.red" \
            "$folder/grilledo05.red"
        awk '/^Score/ { ok = ($2 - 91) ^ 2 < $4 ^ 2 && $4 < 60 } END { exit !ok }' out ||
            fail "$(cat out)"
    done
}

test_a_melee_shares_its_points_among_the_survivors() {
    warriors
    exits 0 redbreed score --warriors 10 -c 5 -r 10 --hill duck.red duck.red
    contains out 'Score 900.000000'
    exits 0 redbreed score --warriors 10 -c 5 -r 10 --hill hill/dud.red duck.red
    contains out 'Score 9900.000000'
    exits 2 redbreed score --rules 94m -P --hill hill duck.red
}

test_bad_input_names_the_cause() {
    warriors
    exits 2 redbreed score duck.red
    contains err --hill
    exits 2 redbreed score -P -r 5 --hill hill duck.red
    printf ';name Broken\nmov 0, nowhere\n' >hill/broken.red
    exits 3 redbreed score --rules nano --hill hill duck.red
    contains err broken.red
    exits 0 redbreed score --rules nano --skip-bad --hill hill duck.red
}

run_tests
