#!/bin/bash
# Nothing that is published holds a password, an order to a hill, or a folder of this machine.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

make_secretive() {
    make_hill
    warrior Secretive ';password SECRET1' ';PASSWORD SECRET2' '; password SECRET3' ';;password SECRET4' \
        '  ;password SECRET5' ';newpasswd SECRET6' ';password: SECRET7' ';url http://example.invalid/SECRET8' \
        ';version 2' ';statistics' 'step equ 79 ;@range 1 .. 79 ;password SECRET9' \
        'top add.ab #step, bomb ; aim ;password SECRET10' 'mov.i bomb, @bomb' 'jmp top' \
        'bomb dat #0, #0' 'end' ';password SECRET11' >secret.red
}

# publish RUN: leaves all that can be made of it in `published`.
publish() {
    {
        redbreed export "$1" --top 3
        redbreed report "$1" "$1" -o -
        redbreed watch --run "$1" -o -
    } >published 2>err
}

test_a_tuning_gives_passwords_back_to_their_owner_alone() {
    make_secretive
    exits 0 redbreed tune --hill hill --seed 1 --target 50 --out run -o tuned.red secret.red
    contains err "The gain is real"
    same "$(cat secret.red)" "$(sed 's/equ [0-9]* *;/equ 79 ;/' tuned.red)"
    publish run
    redbreed watch -o - secret.red >>published
    cat run/run.sqlite run/champions/* >>published
    contains published '; aim'
    lacks published SECRET
    exits 0 redbreed export run
    lacks out ';version'
    lacks out ';statistics'
    lacks out withheld

    cp tuned.red before
    rm secret.red
    exits 0 redbreed resume run --generations 1
    cmp before tuned.red
}

test_a_wide_source_keeps_its_passwords_out_of_the_run() {
    make_secretive
    iconv -t UTF-16 secret.red >wide.red
    exits 0 redbreed tune --hill hill --generations 1 --out run wide.red
    same 11 "$(iconv -f UTF-16 out | grep -c SECRET)"
    tr -d '\0' <run/run.sqlite >stored
    contains stored 'bomb dat'
    lacks stored SECRET
}

test_seeds_and_paths_stay_private() {
    make_secretive
    grep -v '^end' secret.red >no-end.red
    exits 0 redbreed import --to "$PWD/seeds" "$PWD/no-end.red"
    lacks seeds/secretive.red "$PWD"
    exits 0 redbreed evolve --hill="$PWD/hill" --seeds "$PWD/seeds" --generations 1 --out "$PWD/run"
    publish "$PWD/run"
    redbreed export run --seeded >>published
    cat run/champions/* >>published
    contains published '--hill=hill --seeds seeds'
    lacks published SECRET
    lacks published "${PWD%/*}"
}

test_a_released_run_with_secrets_publishes_none() {
    local run
    for run in tuning seeded; do
        mkdir $run
        gzip -dc "$TESTS_DIR/data/runs/private-$run.sqlite.gz" >$run/run.sqlite
        publish $run
        contains published '; aim'
        lacks published SECRET
        lacks published /tmp/
    done
}

run_tests
