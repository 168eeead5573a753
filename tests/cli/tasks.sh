#!/bin/bash
# Tasks: their files, checking and ranking programs, and breeding them.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

QUICK=(--seed 1 --population 8 --effort 300 --set chains=4 --set proof-cases=300)

program() { printf '%s\n' ";name $1" ';assert 1' "${@:2}"; }

make_adders() {
    program Tight 'loop add.b >list, 150' 'djn.b loop, 99-1' 'list dat 0, 100-2' >tight.red
    program Slack 'loop add.b >list, 150' 'nop 0, 0' 'djn.b loop, 99-2' 'list dat 0, 100-3' >slack.red
    program Short 'add.b 100, 150' >short.red
    program Endless 'loop add.b >list, 150' 'djn.b loop, 99-1' 'list jmp 0, 100-2' >endless.red
}

test_programs_are_checked_and_ranked() {
    make_adders
    exits 0 redbreed score --task sum slack.red short.red tight.red endless.red
    contains out 'Short by Anonymous (short.red) solves'
    contains out 'leaves a wrong cell'
    contains out 'solves 0. On a case of [any list] it does not halt in time'
    printf '%s\n' 'core-size = 200' 'length = 12' '[two]' 'load 99 = 2; 5, 6' 'expect 150 = 11' >two.task
    redbreed score --task two.task --json slack.red short.red tight.red >ranks
    # Lengths 3 and 4 and cycles 5 and 7: (3/3.5)(5/6) and (4/3.5)(7/6).
    same '[["Tight",1,5,714],["Slack",2,7,1333]]' "$(jq -c '.[:2] | map([.name, .rank, .cycles, (.index * 1000 | round)])' ranks)"
    same '["Short",null,"two"]' "$(jq -c '.[2] | [.name, .rank, .failed]' ranks)"
}

test_steps_and_instructions() {
    program Idle 'dat 0, 0' >idle.red
    printf '%s\n' '[steps]' 'count = 3' 'values = 4' 'load 200 = 4 4 4 3 12 4 4 4 1; spl.x <1, -1' \
        'expect 200 = list sort reverse; list count; list sum; list min; list max; list unique; list unique count' \
        'expect 209 = spl.x <1, -1' >steps.task
    same 1000 "$(redbreed score --task steps.task --json idle.red | jq '.[0].solved')"
    sed 's/expect 209 = spl.x/expect 209 = spl.f/' steps.task >other.task
    same 0 "$(redbreed score --task other.task --json idle.red | jq '.[0].solved')"
    sed 's/$/\r/' steps.task | iconv -t UTF-16 >saved.task
    same 1000 "$(redbreed score --task saved.task --json idle.red | jq '.[0].solved')"
}

test_the_shipped_tasks_have_solutions() {
    same 800 "$(redbreed score --task sort -r 100 --json "$REDBREED_DATA/tasks/plain-sorter.red" | jq '.[0].solved')"
    program Copier 'loop mov }ends, >ends' 'djn loop, 98' 'ends dat 98, 148' >copy.red
    program Reverser 'add.ba 99, ends' 'loop mov {ends, >ends' 'djn loop, 97' 'ends dat 97, 147' >reverse.red
    program Largest 'loop slt @list, 150' 'mov.b @list, 149' 'nop >list' 'djn loop, 96' 'list dat 0, 96' >maximum.red
    local task
    for task in copy reverse maximum; do
        same 1000 "$(redbreed score --task $task --json $task.red | jq '.[0].solved')"
    done
}

test_mistakes_name_their_line() {
    program Idle 'dat 0, 0' >idle.red
    local each
    for each in 'colour = red|1|not a setting of a task' 'cost = speed|1|not a cost' 'cycles = 5|2|has no case' \
        '[a]\nload 200 = 1|1|expects nothing' '[a]\nexpect 5 = 1|2|between the program and the end' \
        '[a]\nexpect 7999 = 1 2|2|cells 7999 to 8000' '[a]\nexpect 200 = list|2|no list yet' \
        '[a]\nexpect 200 = 8000|2|does not fit a field' '[a]\ncount = 5..2|2|not a range' \
        '[a]\ncount = 2\nvalues = 1\nexpect 200 = list shuffle|4|not a step' \
        '[a]\nexpect 200 = move 1|2|not one instruction' 'cycles = 0\n[a]|2|cycle limit' '[a]\nhello|2|has no' \
        'core-size = 20\nlength = 12\n[a]|3|raise core-size, or lower length'; do
        printf '%b\n' "${each%%|*}" >bad.task
        exits 3 redbreed score --task bad.task idle.red
        contains err "bad.task:$(cut -d '|' -f 2 <<<"$each"): "
        contains err "${each##*|}"
    done
    exits 2 redbreed evolve --task sum --hill idle.red --out run
    contains err 'a task has none'
}

test_a_run_solves_a_task_and_resumes_as_if_unbroken() {
    printf '%s\n' 'name = <Double>' 'core-size = 60' 'length = 5' 'cycles = 10' '[one]' 'count = 1' 'values = 1..29' \
        'load 30 = list' 'expect 40 = list; list' >double.task
    exits 0 redbreed evolve --task double.task "${QUICK[@]}" --threads 1 --generations 20 --out whole
    contains err 'Result:   solves all 1000 fresh cases'
    contains err 'Began at: solves only'
    exits 0 redbreed evolve --task double.task "${QUICK[@]}" --threads 3 --generations 2 --out broken
    mv double.task moved.task
    exits 0 redbreed resume broken --generations 20
    diff -r whole/champions broken/champions
    exits 0 redbreed export broken -o champion.red
    same 1000 "$(redbreed score --task moved.task --seed 9 --json champion.red | jq '.[0].solved')"
    same 1000 "$(redbreed status broken --json | jq .champion.task.solved)"
    exits 0 redbreed report broken -o page.html
    contains page.html 'Task: &lt;Double&gt;'
    contains page.html '<td>1000 of 1000</td>'
}

test_tuning_lowers_the_cost_and_keeps_the_source() {
    make_adders
    exits 0 redbreed tune --task sum --ban mul "${QUICK[@]}" --generations 8 --out run -o tuned.red slack.red
    contains err 'The gain is real'
    contains tuned.red ';name Slack'
    same tuned.red "$(redbreed score --task sum --ban mul --json slack.red tuned.red | jq -r '.[0] | select(.index < 1) | .file')"
    exits 0 redbreed evolve --task sum --seeds slack.red "${QUICK[@]}" --generations 12 --out seeded
    contains err 'Began at: solves all 1000 fresh cases; length 4'
    contains seeded/champions/gen-00000001.red 'Descends from Slack'
}

run_tests
