#!/bin/bash
# The runs and hills that each release stored open whole, and go on.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/released.sh
source "$TESTS_DIR/support/released.sh"

# same_past STORED: `run` begins with the stored history, and has the stored champions.
same_past() {
    local rows generations
    rows=$(wc -l <"$1/history.csv")
    redbreed status run --history >history.csv
    # New columns follow the old ones.
    awk 'NR == FNR { old[NR] = $0; next }
        FNR in old && $0 != old[FNR] && index($0, old[FNR] ",") != 1 { print; changed = 1 }
        END { exit changed }' "$1/history.csv" history.csv || fail "these rows of the history changed"
    redbreed status run --history --json | jq ".[:$((rows - 1))]" >history.json
    still_holds "$1/history.json" history.json
    mapfile -t generations < <(crownings "$1/history.json")
    champions_code run "${generations[@]}" | diff "$1/champions.txt" -
}

# same_present STORED: `run` has the stored champion, ancestry and settings.
same_present() {
    ancestry_of run | diff "$1/ancestry.txt" -
    redbreed status run --settings >settings.conf
    same "" "$(grep '^[a-z]' "$1/settings.conf" | grep -vxFf settings.conf)"
}

# has_its_warriors STORED: the warriors of an earlier release's search are lines of `run`. So its next
# generation breeds none, and yet has one that is about as good as the champion.
has_its_warriors() {
    [[ $1 == */0.1.0*/* && $1 != */task ]] || return 0
    redbreed status run --history --json | jq -e --slurpfile old "$1/status.json" '$old[0] as $old |
        .[$old.generation] | .children == $old.children and
        .best > $old.champion.score - $old.champion.margin - 15' ||
        fail "the search has lost its warriors: $(redbreed status run --history | tail -n 5)"
}

# opens_and_resumes KIND
opens_and_resumes() {
    need_jq
    local stored last
    for stored in "$TESTS_DIR"/data/runs/[0-9]*/"$1"; do
        rm -rf run
        mkdir run
        gzip -dc "$stored/run.sqlite.gz" >run/run.sqlite
        redbreed status run --json >status.json
        still_holds "$stored/status.json" status.json
        same_past "$stored"
        same_present "$stored"
        gzip -dc "$stored/run.sqlite.gz" | cmp - run/run.sqlite || fail "reading changed the run"

        last=$(jq .generation status.json)
        exits 0 redbreed resume run --threads 1 --generations $((last + 2))
        same_past "$stored"
        redbreed status run --json >resumed.json
        same $((last + 2)) "$(jq .generation resumed.json)"
        jq -e --slurpfile old status.json '$old[0] as $old | .rounds > $old.rounds and
            ([.hill, .holdout, .seeds, .seed, .tuning] == ($old | [.hill, .holdout, .seeds, .seed, .tuning]))' \
            resumed.json || fail "the resumed run is another: $(cat resumed.json)"
        # What the upgrade wrote must open as well.
        exits 0 redbreed resume run --threads 1 --generations $((last + 3))
        has_its_warriors "$stored"
    done
}

test_a_nano_run() { opens_and_resumes nano; }
test_a_tiny_run_with_seeds() { opens_and_resumes tiny-seeded; }
test_a_94_run_with_pspace_and_a_holdout() { opens_and_resumes 94-pspace; }
test_a_coevolving_run() { opens_and_resumes coevolved; }
test_an_annealing_run() { opens_and_resumes annealing; }
test_a_run_of_families_of_designs() { opens_and_resumes families; }
test_a_halving_run() { opens_and_resumes halving; }
test_a_task() { opens_and_resumes task; }

test_a_tuning() {
    opens_and_resumes tuning
    contains out ';@range 1 .. 79'
}

# 2794cff stated this champion's score on 40 P-space matches of 142 rounds. They now have 250.
test_a_score_on_shorter_matches_is_measured_anew() {
    need_jq
    mkdir run
    gzip -dc "$TESTS_DIR/data/runs/short-matches.sqlite.gz" >run/run.sqlite
    same "30 5680" "$(redbreed status run --json | jq -r '"\(.generation) \(.champion.rounds)"')"
    exits 0 redbreed resume run --threads 1 --generations 31
    redbreed status run --json >resumed.json
    jq -e '.champion | .generation == 31 and .rounds < 5680' resumed.json ||
        fail "the old matches still count: $(cat resumed.json)"
}

test_a_hill() {
    need_jq
    local stored
    for stored in "$TESTS_DIR"/data/runs/[0-9]*/hill.tar.gz; do
        rm -rf koth
        mkdir koth
        tar -xzf "$stored" --no-same-owner --no-same-permissions -C koth
        exits 0 redbreed hill show koth --json
        still_holds "${stored%.tar.gz}.json" out
        # A member's file that looked edited would be set aside, with a warning.
        same "" "$(cat err)"

        printf '%s\n' ';name Newcomer' ';assert 1' 'spl #0, 0' 'mov.i 2, <-7' 'djn.f -1, <-77' >new.red
        exits 0 redbreed hill challenge koth --threads 1 new.red
        exits 0 redbreed hill show koth --json
        jq -e --slurpfile old "${stored%.tar.gz}.json" '$old[0] as $old |
            .challenges == $old.challenges + 1 and any(.members[]; .name == "Newcomer") and
            ([$old.members[].name] - [.members[].name, .no_more[].name] == [])' out ||
            fail "the challenge lost a warrior: $(cat out)"
    done
}

test_a_lost_or_changed_value_is_noticed() {
    need_jq
    echo '{"a": 1, "b": [{"c": "x"}], "d": {"e": false}}' >old.json
    local change
    for change in '.a = 2' 'del(.b[0].c)' '.b += [1]' '.d = 3' 'del(.d.e)'; do
        jq "$change" old.json >new.json
        if (still_holds old.json new.json); then fail "$change went unnoticed"; fi
    done
    jq '.z = 1 | .b[0].y = 2' old.json >new.json
    still_holds old.json new.json
}

run_tests
