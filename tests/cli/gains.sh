#!/bin/bash
# Whether a run is still gaining, and which of its designs lead.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

field() { redbreed status "$1" --json | jq -r "$2"; }

# given_reigns RUN GENERATION,SCORE,MARGIN...: rewrites the past of a run of 100 equal generations.
given_reigns() {
    [[ -d $1 ]] || breed "$1" --effort 1 --generations 100
    local rows
    rows=$(printf ',(%s)' "${@:2}")
    sqlite3 "$1/run.sqlite" "UPDATE generations SET rounds = 1000 * generation,
            milliseconds = 1000 * generation;
        CREATE TEMP TABLE model AS SELECT * FROM champions LIMIT 1; DELETE FROM champions;
        INSERT INTO champions SELECT column1, column2, column3, rounds, holdout, holdout_margin,
            holdout_rounds, stage, ancestry, tallies, holdout_tallies FROM model, (VALUES ${rows#,})"
}

summary() {
    field "$1" '.gains | [.trend, .last_half.gain, .last_half.margin, .last_tenth.gain,
        .last_tenth.margin, .last_gain, .seconds_since_gain] | map(numbers |= (. * 10 | round / 10) | tostring) | join(" ")'
}

test_gains_have_margins_and_decide_the_outlook() {
    given_reigns run 1,100,20 40,150,3 70,160,4 95,161,4
    same "gaining 11 5 1 5.7 70 30" "$(summary run)"
    exits 0 redbreed status run
    contains out "11.00 +/- 5.00 over the last half of the work, 1.00 +/- 5.66 over the last tenth"
    contains out "Going on is likely to pay: the last half"
    exits 0 redbreed report run
    contains run/report.html "<b>+11.0</b>± 5.0, since generation 50"
    contains run/report.html "Going on is likely to pay"
    given_reigns run 1,100,20 40,150,3 70,152,4
    same "unclear 2 5 0 0 40 60" "$(summary run)"
    given_reigns run 1,100,20 50,150,3
    same "flat 0 0 0 0 50 50" "$(summary run)"
    given_reigns run 1,100,0 40,150,0 80,150.5,0
    same "flat 0.5 0 0 0 80 20" "$(summary run)"
}

test_the_progress_line_counts_from_a_measured_gain() {
    mkdir hill
    warrior Dead 'dat 0, 0' >hill/dead.red
    given_reigns run 1,100,20 10,299,3 99,300,4
    launch "$REDBREED" resume run --threads 1
    until grep -q 'last gain' log; do
        kill -0 "$pid"
        sleep 0.1
    done
    kill "$pid"
    finish 0
    grep -qE 'last gain [0-9]+m[0-9]+s ago' log || fail "$(cat log)"
}

test_a_new_hill_begins_the_comparison_anew() {
    breed run --generations 25
    [[ $(field run .gains.trend) != early ]] || fail "25 generations are not early"
    exits 0 redbreed resume run --hill hill/imp.red --generations 28
    same "early true true" "$(field run '.gains | "\(.trend) \(.last_half.since > 25) \(.last_gain > 25)"')"
}

test_the_leading_designs_are_listed() {
    exits 0 redbreed evolve --rules tiny --population 8 --effort 1000 --generations 6 --seed 1 --out run
    same true "$(field run '.designs | length > 1 and (map(.share) | add <= 1.0001 and add > 0)
        and all(.margin > 0 and .last_gain >= 1 and .last_gain <= 6)')"
    local class name
    read -r class name <<<"$(field run '.designs[0] | "\(.class) \(.name)"')"
    redbreed status run | grep -A1 '^Designs' | grep -E "% .* ago +$class +${name//+/\\+}$" >/dev/null ||
        fail "status lacks $name"
    exits 0 redbreed report run
    contains run/report.html "<td>$name</td><td>$class</td>"
}

test_a_rough_starting_score_is_measured_again() {
    local length first
    length=$(eventful_length)
    first=$(true_score scout/champions/gen-00000001.red)
    sqlite3 scout/run.sqlite "UPDATE champions SET score = 299, margin = 40, rounds = 20 WHERE crowned = 1"
    exits 0 redbreed resume scout --generations "$length"
    contains err "Began at: $first"
}

run_tests
