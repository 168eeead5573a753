#!/bin/bash
# The search's parameters, and what the history says of its work.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

test_a_set_parameter_changes_the_run_and_is_kept() {
    breed plain --generations 12
    breed whole --generations 12 --set step-rounds=80 --set 'founding_share = 0.3'
    [[ $(course plain) != "$(course whole)" ]] || fail "the parameters changed nothing"
    breed pieced --generations 5 --set step-rounds=80 --set founding-share=0.3
    exits 0 redbreed resume pieced --generations 12
    same_runs whole pieced
    exits 0 redbreed status pieced --settings
    contains out "step-rounds=80"
}

test_the_list_of_parameters_is_a_settings_file() {
    exits 0 redbreed evolve --parameters --set step-rounds=80
    contains out "# Rounds in a line's first steps (10 to 100000000)"
    mv out listed.conf
    breed listed --generations 6 --config listed.conf
    breed set --generations 6 --set step-rounds=80
    same_runs listed set
}

test_mistakes_name_the_cause() {
    exits 2 redbreed evolve --set setp-rounds=80 --out run
    contains err "did you mean 'step-rounds'"
    exits 2 redbreed evolve --set step-rounds --out run
    contains err "needs NAME=VALUE"
    exits 2 redbreed evolve --set step-rounds=0 --out run
    contains err "step-rounds needs a whole number from 10 to 100000000, not '0'"
    exits 2 redbreed evolve --set hill=folder --out run
    contains err "'hill' is not a parameter"
    [[ ! -e run ]] || fail "a run was made"
}

# Each parameter at the low end of its range, and then at the high end. Those that set the amount of
# work keep their small values.
test_parameters_at_their_limits_neither_crash_nor_hang() {
    local end
    make_hill
    for end in 1 2; do
        redbreed evolve --parameters |
            sed -nE '/^#.*\(([0-9.]+) to ([0-9.]+)\)$/ { s/.*\(([0-9.]+) to ([0-9.]+)\)$/'"\\$end"'/
                h; n; G; s/=.*\n/= /p }' |
            grep -vE '^(generation-share|screening|judge-share|holdout-share) ' >limits.conf
        (($(wc -l <limits.conf) > 25)) || fail "too few parameters: $(cat limits.conf)"
        exits 0 redbreed evolve --config limits.conf --rules nano --hill hill --seeds hill \
            --seed 7 "${SMALL[@]}" --generations 20 --out "run$end"
        exits 0 redbreed evolve --config limits.conf --rules tiny -c 200 --hill hill \
            --seed 7 "${SMALL[@]}" --effort 2 --generations 3 --out "tiny$end"
    done
}

test_the_history_says_what_each_generation_did() {
    breed run --generations 60 --effort 300
    exits 0 redbreed status run --history --json
    [[ $(jq -r '.[0].islands' out) == random* ]] || fail "the run did not begin with random code"
    (($(jq '[.[].islands] | unique | length' out) > 2)) || fail "every generation did the same"
    exits 0 redbreed status run --json
    same "$(redbreed status run --history | tail -n 1 | sed 's/.*,"\(.*\)"$/\1/')" "$(jq -r .islands out)"
}

run_tests
