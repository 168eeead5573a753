#!/bin/bash
# evolve and status, as a user meets them.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

test_no_input_means_nano_against_the_built_in_hill() {
    exits 0 redbreed evolve "${SMALL[@]}" --generations 2 --out run
    contains err "Built-in hill of"
    same ";redcode-nano" "$(head -n 1 out)"
    cmp out "$(sed -n 's/^Saved as: //p' err)"
    contains err "redbreed resume run"
    lacks err $'\r'
}

test_a_run_without_a_name_gets_a_new_folder() {
    make_hill
    cp "$REDBREED" installed
    cp "$REDBREED-main" redbreed-main
    for _ in 1 2; do
        exits 0 ./installed evolve --hill hill --from-scratch "${SMALL[@]}" --generations 1
    done
    same 2 "$(find nano-* -name run.sqlite | wc -l)"
}

test_a_preset_without_a_hill_of_its_own_gets_one() {
    local rules
    for rules in '--rules 88' '--rules 94m' '--rules tiny -s 101 -l 10'; do
        rm -rf run
        # shellcheck disable=SC2086
        exits 0 redbreed evolve $rules -c 200 --from-scratch --population 1 --effort 1 \
            --generations 1 --out run
        (($(sed -n 's/^Built-in hill of \([0-9]*\).*/\1/p' err) >= 10)) || fail "$(cat err)"
    done
}

test_threads_do_not_change_a_run() {
    local length
    length=$(eventful_length)
    breed one --generations "$length" --threads 1
    breed two --generations "$length" --threads 2
    breed five --generations "$length" --threads 5
    same_runs one two
    same_runs one five
    breed other --generations 3 --seed 8
    [[ $(course one | sed -n 1,4p) != "$(course other)" ]] || fail "the seed changes nothing"
}

test_the_stated_score_is_the_true_one() {
    breed run --generations 10
    mv out champion.red
    local stated
    stated=$(sed -n 's/^;strategy Score \([0-9.]*\) .*/\1/p' champion.red)
    same "$stated" "$(true_score champion.red)"
}

# refused STATUS TEXT OPTION...
refused() {
    exits "$1" redbreed evolve --generations 1 --out run "${@:3}"
    contains err "$2"
    [[ ! -e run ]] || fail "a folder was made despite: $(cat err)"
}

test_bad_input_is_refused_before_any_work() {
    make_hill
    mkdir empty
    warrior Broken 'mov.i nowhere, 1' >broken.red
    refused 3 absent --rules nano --hill absent
    refused 3 empty --rules nano --hill empty
    refused 3 broken.red --hill hill --seeds broken.red
    refused 3 absent --hill hill --blueprints absent
    refused 3 empty --hill hill --challenge empty
    refused 2 "too small" --rules nano -s 8
    refused 2 "no rules are named" --rules pico
    refused 2 "--time needs a time" --time soon
    refused 2 "--threads needs a whole number" --threads 0
    refused 2 "--from-scratch" --from-scratch --seeds hill
    refused 2 "unexpected argument" hill
}

test_a_bad_file_is_skipped_in_a_hill_only_on_request() {
    make_hill
    warrior Broken 'mov.i nowhere, 1' >hill/broken.red
    refused 3 broken.red --hill hill
    breed run --generations 1 --skip-bad
    contains err broken.red
    contains err "Hill of 4"
}

test_an_unwritable_folder_is_named() {
    touch file
    exits 1 redbreed evolve --from-scratch --out file/run
    contains err "cannot make the folder file/run"
    need_permissions
    exits 1 without_privilege "$REDBREED" evolve --from-scratch --out sealed
    contains err "cannot write in sealed"
}

test_a_run_is_never_overwritten() {
    breed run --generations 2
    cp -r run before
    exits 3 redbreed evolve --from-scratch --generations 1 --out run
    contains err "already holds a run"
    diff -r -x run.lock before run
}

test_stop_conditions() {
    breed timed --time 0.2s
    contains err "Time is up"
    breed target --target 150 --generations 2000
    contains err "The target is reached"
    same 1 "$(course target | awk -F, 'NR > 1 && $6 >= 150' | wc -l)"
    breed stalled --stall-generations 5
    same 5 "$(course stalled | awk -F, 'END { print $1 - $8 }')"
    breed bored --stall-time 0.05s
    contains err "No new champion"
}

test_a_terminal_gets_a_live_status() {
    command -v script >/dev/null || skip "script is not installed"
    make_hill
    TERM=xterm script -qec "'$REDBREED' evolve --hill hill --from-scratch ${SMALL[*]} --time 2s \
        --holdout hill --out run" /dev/null >screen
    grep -qaE 'holdout [0-9.]+  last gain [0-9]+s ago  leading: [a-z/-]+ [0-9]+' screen ||
        fail "no standing in $(cat -v screen)"
    grep -qaE $'\r\033\\[K\\[[#.]{12}\\] +[0-9]+% ' screen || fail "no bar in $(cat -v screen)"
    contains screen "Champion: "
}

test_the_closing_message_says_where_the_run_began_and_what_its_score_means() {
    exits 0 redbreed evolve --rules nano --from-scratch --seed 2 --effort 300 --generations 1 --out run \
        --set judge-share=0.5 --ban div
    local first
    first=$(sed -n 's/^Score: *\([0-9.]*\) .*/\1/p' err)
    contains err "the run has added nothing yet"
    contains err "against the built-in opponents"
    exits 0 redbreed resume run --generations 10
    contains err "Began at: $first, the champion of generation 1"
    contains err "The champion was chosen on a league"
    make_hill
    exits 0 redbreed resume run --generations 13 --hill hill
    lacks err "Began at: $first"
    lacks err "league"
    contains err "--holdout measures that"
}

test_status_gives_json_and_the_history() {
    breed run --generations 12 --holdout hill/imp.red
    local score
    score=$(sed -n 's/^Score: *\([0-9.]*\) .*/\1/p' err)
    exits 0 redbreed status run
    contains out "$score against 4"
    contains out "Holdout"
    exits 0 redbreed status run --json
    contains out '"running" : false'
    same "$score" "$(grep -m 1 '"score"' out | awk '{ printf "%.2f", $3 }')"
    same "$(seq 12)" "$(course run | sed 1d | cut -d, -f1)"
    same "1 12" "$(redbreed status run --rows 2 | sed 1d | cut -d, -f1 | xargs)"
    same 12 "$(redbreed status run --history --json | grep -c '^{"generation":.*},\?$')"
    exits 3 redbreed status hill
    contains err "is not a run"
}

test_names_stay_text_in_a_spreadsheet() {
    warrior $'=1+1,"x"\e[2J' 'spl #0, 0' 'mov.i 2, <-3' 'djn.f -1, <-20' >seed.red
    breed run --generations 1 --seeds seed.red --population 1
    exits 0 redbreed status run --csv
    contains out ",\"'=1+1,\"\"x\"\""
    lacks out $'\e'
    exits 0 redbreed status run --history --json
    contains out '"descends_from":"=1+1,\"x\"'
}

test_each_new_champion_challenges_a_hill() {
    exits 0 redbreed hill init koth --rules nano
    local champions length
    length=$(eventful_length)
    breed run --generations "$length" --challenge koth
    champions=$(find run/champions -name '*.red' | wc -l)
    same "$champions" "$(grep -c '^On the hill koth' err)"
    exits 0 redbreed hill show koth
    same "$champions" "$(grep -o 'Redbreed [0-9a-f]\{6\}' out | sort -u | wc -l)"
    rm -r koth
    exits 0 redbreed resume run --generations $((length + 1))
    contains err "going on without challenges"
}

run_tests
