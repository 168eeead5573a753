#!/bin/bash
# Weighted opponents, and the Nash mixture.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

score_of() { redbreed score --rules nano --json "$@" | jq '.[0].score * 1000 | round'; }

test_a_score_is_the_weighted_mean() {
    make_hill
    printf '%s\n' '# a remark' 'imp.red 3' 'hill/clear.red 0' '' >weights
    redbreed score --rules nano --json --hill hill hill/dwarf.red >plain
    same "$(jq '.[0].opponents | map({(.name): .score}) | add | (3 * .Imp + .Dwarf + .Paper) / 5 * 1000 | round' plain)" \
        "$(score_of --hill hill --weights weights hill/dwarf.red)"
    exits 0 redbreed score --rules nano --hill hill --weights weights hill/dwarf.red
    contains out 'Imp (imp.red), 60.0% of the weight'
}

test_a_file_as_spreadsheets_save_it() {
    make_hill
    mv hill/imp.red 'hill/an imp 2.red'
    printf 'an imp 2.red 2.5\nclear.red 0\n' >weights
    local expected text
    expected=$(score_of --hill hill --weights weights hill/dwarf.red)
    for text in '\xef\xbb\xbfan imp 2.red,2.5\r\nclear.red,0\r\n,\r\n' '"an imp 2.red";"2.5";\nclear.red\t0'; do
        printf '%b' "$text" >saved
        same "$expected" "$(score_of --hill hill --weights saved hill/dwarf.red)"
    done
    iconv -t UTF-16 weights >saved
    same "$expected" "$(score_of --hill hill --weights saved hill/dwarf.red)"
}

test_mistakes_name_their_line() {
    make_hill
    local each
    for each in 'nobody.red 2|no opponent comes from' 'imp.red|is not a weight' 'imp.red -1|must be from 0' \
        'imp.red;2,5|decimal point' 'clear.red 3|has a weight already'; do
        printf '%s\n' 'clear.red 2' "${each%|*}" >weights
        exits 3 redbreed score --rules nano --hill hill --weights weights hill/imp.red
        contains err 'weights:2: '
        contains err "${each#*|}"
    done
    echo 'imp.red 0' >weights
    exits 3 redbreed evolve --rules nano --hill hill/imp.red --weights weights --out run
    contains err 'every opponent weighs 0'
    exits 2 redbreed evolve --rules nano --weights weights --out run
}

test_a_run_keeps_its_weights_and_states_the_weighted_score() {
    printf '%s\n' 'imp.red 10' 'clear.red 0' >weights
    breed run --weights weights --generations 4
    mv weights moved
    exits 0 redbreed resume run --generations 8
    contains err 'Hill of 3 with weights'
    redbreed export run -o champion.red 2>/dev/null
    same "$(score_of --hill hill --weights moved champion.red)" \
        "$(redbreed status run --json | jq '.champion.score * 1000 | round')"
    exits 0 redbreed resume run --hill hill --generations 9
    contains err 'hill replaced by 4 warriors without weights'
    exits 0 redbreed tune --rules nano --hill hill --weights moved "${SMALL[@]:0:2}" --effort 30 \
        --generations 2 --out tuning hill/dwarf.red
    contains err "before $(redbreed score --rules nano --json --hill hill --weights moved hill/dwarf.red |
        jq '.[0].score' | xargs printf %.2f)"
}

test_no_member_gains_against_the_nash_mixture() {
    local hill=$REDBREED_DATA/hills/nano
    redbreed rank --rules nano --hill "$hill" --nash weights >out 2>err || {
        contains err 'without GLPK'
        skip 'this build has no GLPK'
    }
    contains err 'The Nash mixture holds'
    redbreed score --rules nano --json --hill "$hill" --weights weights "$hill" >scores
    # In wins less losses a round, the best members break even.
    same 0 "$(jq 'map(.opponents | map(.weight * (.wins - .losses) / (.wins + .ties + .losses)) | add / length) | max * 1000 | round | fabs' scores)"
    exits 2 redbreed rank --rules nano --warriors 3 --hill "$hill" --nash weights
}

test_the_nash_mixture_of_short_matches() {
    need_shared
    redbreed rank --rules nano -r 2 --hill "$REDBREED_SHARED/warriors/nano" --nash weights >out 2>err || {
        contains err 'without GLPK'
        skip 'this build has no GLPK'
    }
    same 1 "$(awk '{ sum += $2 } END { printf "%.4g", sum }' weights)"
}

run_tests
