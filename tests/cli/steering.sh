#!/bin/bash
# Steering a run, at its start and on resuming, and learning from another run.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

TINY=(--rules tiny --threads 1 --seed 3 --population 8 --effort 500)
# What the heading of an entry says if it holds another warrior's body.
HELD='^;strategy.*\(body of\|design of\|[Uu]nchanged\|copy of\)'

field() { redbreed status "$1" --json | jq -r "$2"; }

tiny_hill() {
    mkdir hill
    cp "$(redbreed --data-dir)"/hills/tiny/{silk,stone,oneshot-latch}.red hill
}

# resume_until RUN FILTER: goes on until the run's JSON passes the filter.
resume_until() {
    until [[ $(field "$1" "$2") == true ]]; do
        (($(generation "$1") < 400)) || fail "$1 never got to $2"
        exits 0 redbreed resume "$1" --threads 1 --generations $(($(generation "$1") + 5))
    done
}

own_blueprint() {
    printf '%s\n' ';@blueprint body own-bomber' 'step equ 7 ;@range 1 .. 79' 'spl #0, <-9' \
        'add.ab #step, 1' 'mov.i 2, 9' 'jmp -2, <-20' >own.red
}

test_only_gives_a_champion_of_that_class() {
    tiny_hill
    for class in paper stone scanner one-shot; do
        exits 0 redbreed evolve "${TINY[@]}" --hill hill --only $class --generations 3 --out $class
        same "$class true" "$(field $class '"\(.champion.class) \(.champion.admitted)"')"
        same "$class" "$(field $class '[.designs[].class] | unique | join(" ")')"
    done
}

test_resuming_steers_and_lifts_and_status_lists_each_change() {
    tiny_hill
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --only paper --generations 2 --out run
    exits 0 redbreed resume run --only one-shot --tie-value 0.5 --generations 2
    contains err "warning: The champion's class is paper"
    same false "$(field run .champion.admitted)"
    # A champion that is not wanted reaches no target.
    exits 0 redbreed resume run --target 1 --threads 1
    same one-shot "$(field run .champion.class)"
    contains err "Began at: the same warrior"
    same "$(field run .champion.generation)" "$(field run .gains.last_half.since)"
    exits 0 redbreed resume run --only any --tie-value none --set optimism=3 --generations 1
    exits 0 redbreed resume run --generations 1
    same 2 "$(field run '.changes | length')"
    exits 0 redbreed status run
    contains out "after generation 2: only from paper to one-shot, tie-value from none to 0.5"
    contains out "only from one-shot to any, tie-value from 0.5 to none, optimism from"
}

test_only_takes_the_best_seed_of_that_class() {
    tiny_hill
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --seeds hill --no-blueprints --set shortlist=1 \
        --only stone --generations 1 --out run
    same "stone true" "$(field run '.champion | "\(.class) \(.admitted)"')"
    exits 0 redbreed resume run --only paper --generations 2
    field run .seed_result.best_seed.name >name
    contains name Silk
    resume_until run '.champion.class == "paper"'
}

test_a_parameter_that_is_set_on_resuming_changes_the_course() {
    breed plain --generations 3
    cp -r plain changed
    exits 0 redbreed resume plain --generations 4
    exits 0 redbreed resume changed --generations 4 --set effort=3000
    (($(field changed .rounds) > 2 * $(field plain .rounds))) || fail "the effort did not grow"
}

test_a_class_that_cannot_be_found_is_said() {
    mkdir hill
    warrior Imp 'mov.i #0, 1' >hill/imp.red
    breed run --only vampire --length 1 --generations 2
    contains err "the run has yet to crown a warrior that --only vampire admits"
    exits 0 redbreed status run
    contains out "--only vampire admits"
    exits 0 redbreed report run
    contains run/report.html "--only vampire admits"
}

test_original_never_crowns_a_held_body() {
    tiny_hill
    local seeds
    seeds=$(redbreed --data-dir)/hills/tiny
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --seeds "$seeds" --generations 1 --out free
    grep -q "$HELD" free/champions/*.red || fail "a seed should lead without --original"
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --seeds "$seeds" --original --generations 15 \
        --out run
    lacks err "warning"
    same "" "$(grep "$HELD" run/champions/*.red || true)"
    exits 0 redbreed resume free --original --generations 1
    contains err "holds a seed's or an opponent's body"
    resume_until free .champion.admitted
    same 2 "$(find free/champions -name '*.red' | wc -l)"
    exits 0 redbreed resume free --set original=false --generations 1
    contains err "original from true to false"
}

test_the_tie_value_steers_but_is_not_stated() {
    make_hill
    for value in 0 1000; do
        breed "ties-$value" --tie-value $value --effort 300 --generations 20
        redbreed export "ties-$value" -o "$value.red" 2>err
        same "$(true_score "$value.red")" "$(printf %.2f "$(field "ties-$value" .champion.score)")"
        redbreed score --rules nano --hill hill -P --json "$value.red" |
            jq '[.. | .ties? // empty] | add' >"$value.ties"
    done
    (($(<1000.ties) > 2 * $(<0.ties))) || fail "$(<1000.ties) ties against $(<0.ties)"
}

test_senseless_steering_is_refused_and_changes_nothing() {
    make_hill
    exits 2 redbreed evolve --rules nano --warriors 3 --tie-value 1 --out refused
    contains err "--tie-value is for duels"
    exits 2 redbreed evolve --task "$(redbreed --data-dir)/tasks/copy.task" --tie-value 1 --out refused
    contains err "'tie-value' is for battles"
    exits 2 redbreed evolve --only replicator --out refused
    contains err "paper, stone, scanner"
    exits 2 redbreed evolve --rules nano --seeds hill --no-blueprints --original --out refused
    contains err "--original needs a blueprint"
    [[ ! -e refused ]] || fail "a run was made"
    breed melee --warriors 3 --generations 1
    exits 2 redbreed resume melee --tie-value 1 --set optimism=3
    exits 2 redbreed resume melee --set untuned=true
    same 0 "$(field melee '.changes | length')"
}

test_resuming_adds_blueprints_once() {
    own_blueprint
    breed run --generations 1
    exits 0 redbreed resume run --blueprints own.red --generations 1
    contains err "Changed: blueprints joined by 1 file"
    exits 0 redbreed resume run --blueprints own.red --generations 1
    lacks err "Changed"
    sed -i 's/<-20/<-21/' own.red
    exits 3 redbreed resume run --blueprints own.red --generations 1
    contains err 'both named "own-bomber"'
    rm own.red
    exits 0 redbreed resume run --generations 1
    until redbreed status run --history | grep 'blueprints founding' >/dev/null; do
        resume_until run ".generation > $(generation run)"
    done
}

test_a_run_learns_from_another_once() {
    breed strong --effort 1000 --generations 10
    breed weak --effort 1 --seed 8 --generations 1
    local goal
    goal=$(field strong '.champion.score - 5')
    same true "$(field weak ".champion.score < $goal")"
    breed heir --learn-from strong --effort 300 --generations 1
    same true "$(field heir ".champion.score >= $goal")"
    exits 0 redbreed resume weak --learn-from strong --learn-from ./strong --effort 300 --generations 1
    contains err "Changed: learnt from strong its"
    contains err "./strong has nothing new"
    rm -r strong
    exits 0 redbreed resume weak --generations 6
    same true "$(field weak ".champion.score >= $goal")"
    same 1 "$(field weak '.changes | length')"
}

test_learnt_lines_keep_their_credits_and_obey_original() {
    tiny_hill
    sed 's/^;name.*/;name Borrowed/' "$(redbreed --data-dir)/hills/tiny/oneshot-relay.red" >seed.red
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --seeds seed.red --no-blueprints \
        --generations 3 --out seeded
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --learn-from seeded --no-blueprints \
        --generations 1 --out heir
    field heir '.champion.descends_from[0]' >credit
    contains credit "Borrowed by"
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --learn-from seeded --original \
        --generations 2 --out original
    same "1 true 0" "$(field original '"\(.seeds) \(.champion.admitted) \(.champion.descends_from | length)"')"
}

test_lines_of_unknown_blueprints_go_on_as_plain_code() {
    own_blueprint
    tiny_hill
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --no-blueprints --blueprints own.red \
        --generations 2 --out own
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --learn-from own --generations 3 --out lacking
    contains err "so those go on as plain code"
    exits 0 redbreed evolve "${TINY[@]}" --hill hill --learn-from own --blueprints own.red \
        --generations 1 --out having
    lacks err "plain code"
}

test_a_running_run_can_be_learnt_from() {
    launch_run live --threads 1 --checkpoint-every 0.05s
    breed heir --learn-from live --generations 1
    kill "$pid"
    finish 0
}

test_unsuitable_runs_are_not_learnt_from() {
    own_blueprint
    breed run --generations 1
    breed banned --ban mul --generations 1
    exits 0 redbreed tune --rules nano --hill hill "${SMALL[@]}" --generations 1 --out tuning own.red
    exits 0 redbreed evolve --task "$(redbreed --data-dir)/tasks/copy.task" "${SMALL[@]}" \
        --generations 1 --out task
    while read -r status other message; do
        exits "$status" redbreed resume run --learn-from "$other"
        contains err "$message"
    done <<'END'
2 banned it has other rules
2 tuning it is a tuning
2 task for a task
2 ./run it is this run
3 hill hill is not a run
END
    same 0 "$(field run '.changes | length')"
    exits 2 redbreed resume task --learn-from run
    exits 2 redbreed resume tuning --learn-from run
    for flag in --untuned --from-scratch; do
        exits 2 redbreed evolve --rules nano $flag --learn-from run --out refused
        contains err "this run is $flag"
    done
}

run_tests
