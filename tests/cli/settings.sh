#!/bin/bash
# Settings files.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

test_flags_override_the_file_and_the_run_keeps_both() {
    mkdir folder
    (cd folder && make_hill)
    printf '%s\n' '# shared' 'rules = nano' 'hill = hill' 'effort = 5  # remark' 'seed = 3' '[evolve]' 'population = 4' \
        'from-scratch = yes' 'generations = 9' '[tune]' 'population = 2' >folder/run.conf
    exits 0 redbreed evolve --config folder/run.conf --generations 2 --out run
    same 2 "$(generation run)"
    exits 0 redbreed status run --settings
    contains out "population=4"
    contains out "effort=5"
    contains out "hill=$(pwd -P)/folder/hill;"
    mv out kept.conf
    exits 0 redbreed evolve --config kept.conf --out again
    same_runs run again
}

# rejected TEXT LINE...
rejected() {
    printf '%s\n' "${@:2}" >bad.conf
    exits 2 redbreed evolve --config bad.conf --generations 1 --out run
    contains err "$1"
}

test_mistakes_are_named_with_their_line() {
    rejected "bad.conf:2: 'popluation' is not a setting; did you mean 'population'?" '' popluation=8
    rejected "bad.conf:1: time needs a time" 'time = 10 parsecs'
    rejected "bad.conf:2: seed is set twice" seed=1 seed=2
    rejected "bad.conf:1: [evolv] is not a group" '[evolv]'
    rejected "bad.conf:1: 'threads 2' is not a setting" 'threads 2'
    rejected "bad.conf:2: resume does not take 'seed'" '[resume]' seed=1
    rejected "bad.conf:2: threads needs" '[tune]' threads=many
    exits 3 redbreed evolve --config absent.conf
    contains err absent.conf
}

test_a_file_from_windows_reads_the_same() {
    make_hill
    printf '%s\r\n' 'hill = "hill/imp.red"' 'hill = hill/dwarf.red; hill/clear.red' 'seed = 5' \
        'from_scratch = True' 'population = 1' 'effort = 1' | iconv -t UTF-16 >run.conf
    exits 0 redbreed evolve --config run.conf --generations 1 --out run
    contains err "Hill of 3; seed 5"
}

test_every_flag_is_documented() {
    local command flag count=0
    for command in evolve resume tune; do
        for flag in $(redbreed "$command" --help | sed -n 's/^  \(-., \)\?--\([a-z0-9-]*\).*/\2/p'); do
            [[ $flag == help || $flag == config ]] ||
                contains "$TESTS_DIR/../docs/settings.md" "\`$flag\`"
            count=$((count + 1))
        done
    done
    ((count > 50)) || fail "only $count flags were found"
}

run_tests
