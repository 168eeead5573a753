#!/bin/bash
# A run loses nothing to signals, kills, moves and faults.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

# REDBREED_KILLS=100 gives the long form.
test_kills_at_random_moments_change_nothing() {
    make_hill
    RANDOM=1
    local kills=0 often=(--checkpoint-every 0.005s)
    while ((kills < ${REDBREED_KILLS:-6})); do
        if [[ -e run/run.sqlite ]]; then
            launch "$REDBREED" resume run --threads $((1 + RANDOM % 5))
            ((kills % 2)) || await_generation run $(($(generation run) + 1))
            kills=$((kills + 1))
        else
            launch "$REDBREED" evolve "${USUAL[@]}" --out run \
                "${often[@]}"
        fi
        sleep "0.0$((RANDOM % 10))$((RANDOM % 10))"
        kill -KILL $pid
        finish 137
    done
    as_unbroken run
}

test_each_signal_saves_and_says_how_to_resume() {
    local signal
    for signal in INT TERM HUP; do
        rm -rf run
        # Whatever started the tests may ignore SIGHUP, as nohup does.
        make_hill
        launch env --default-signal=HUP "$REDBREED" evolve "${USUAL[@]}" --out run
        await_generation run 1
        kill -$signal $pid
        finish 0
        contains log "Interrupted: saved generation $(generation run) "
        contains log "redbreed resume run"
    done
    as_unbroken run
}

test_a_signal_does_not_wait_for_the_generation() {
    make_hill
    launch "$REDBREED" evolve --hill hill --from-scratch --effort 100000000 --out run
    until grep -q Ctrl-C log; do
        kill -0 $pid
        sleep 0.05
    done
    kill -INT $pid
    finish 0
    exits 0 redbreed status run
    contains out "none until the first generation"
}

test_one_writer_and_any_readers() {
    launch_run run --checkpoint-every 0.01s --threads 1
    exits 1 redbreed resume run
    contains err "in use by process $pid on"
    exits 0 redbreed status run
    contains out "running as process $pid"
    exits 0 redbreed export run
    contains out ";redcode-nano"
    exits 0 redbreed report run -o report.html
    kill -KILL $pid
    finish 137
    as_unbroken run
}

test_a_moved_run_needs_nothing_outside() {
    make_hill
    breed unbroken --generations 12 --seeds hill/dwarf.red --holdout hill/imp.red
    breed run --generations 5 --seeds hill/dwarf.red --holdout hill/imp.red
    mv run "moved away"
    rm -r hill
    exits 0 redbreed resume "moved away" --generations 12
    contains err "redbreed resume 'moved away'"
    same_runs "moved away" unbroken
}

test_champion_files_are_rebuilt() {
    local length
    length=$(eventful_length)
    mv scout run
    mv run/champions before
    exits 0 redbreed resume run --generations "$length"
    diff -r before run/champions
    : >run/champions/gen-00000001.red
    exits 0 redbreed resume run --generations "$length"
    diff -r before run/champions
}

test_a_new_hill_rescores_and_is_recorded() {
    breed run --generations 6
    course run >before
    warrior Sitter 'jmp 0' >sitter.red
    exits 0 redbreed resume run --hill sitter.red --seeds hill --target 1
    grep -qw "against 1 warrior" run/champions/gen-00000007.red || fail "it has the old score"
    contains run/champions/gen-00000001.red "against 4 warriors"
    same "$(cat before)" "$(course run | sed -n 1,7p)"
    exits 0 redbreed resume run --hill sitter.red --seeds hill --generations 8
    exits 0 redbreed status run
    same 1 "$(grep -c '^Changed' out)"
    contains out "after generation 6: hill replaced by 1 warrior, seeds joined by 4 warriors"
    cp run/run.sqlite kept
    exits 3 redbreed resume run --seeds sitter.red --hill absent
    cmp kept run/run.sqlite
}

test_a_full_disk_leaves_the_last_checkpoint() {
    mkdir disk
    unshare -rm mount -t tmpfs tmpfs disk 2>/dev/null || skip "no small file system can be mounted"
    breed start --generations 3
    # shellcheck disable=SC2016
    unshare -rm bash -ec '
        mount -t tmpfs -o size=1m tmpfs disk
        cp -r start disk/run
        "$0" resume disk/run --checkpoint-every 0.02s --time 2m 2>midway &
        until grep -q Ctrl-C midway; do sleep 0.02; done
        while kill -0 $! 2>/dev/null; do cat /dev/zero >>disk/filler 2>/dev/null || sleep 0.05; done
        wait $! || echo "exit $?" >>midway
        cat /dev/zero >>disk/filler 2>/dev/null || true
        "$0" resume disk/run --time 2m 2>at-start || echo "exit $?" >>at-start
        "$0" status disk/run >status
        cp -r disk/run run' "$REDBREED"
    for log in midway at-start; do
        contains $log "the disk is full"
        contains $log "exit 1"
    done
    contains status "Champion"
    as_unbroken run
}

# This form of a full disk needs no right to mount.
test_a_limit_on_file_size_leaves_the_last_checkpoint() {
    breed run --generations 3
    (
        # The spare 16 KB let the run start, so that it is a checkpoint that meets the limit.
        ulimit -f $(($(wc -c <run/run.sqlite) / 1024 + 16))
        exits 1 redbreed resume run --checkpoint-every 0.02s --time 2m
    )
    contains err "free space"
    contains err "keeps its last checkpoint"
    as_unbroken run
}

test_a_champion_file_is_whole_or_absent() {
    breed run --generations 3
    rm run/champions/*
    ln -s /dev/full run/champion.new
    exits 1 redbreed resume run
    contains err "the disk is full"
    same "" "$(ls run/champions)"
    as_unbroken run
}

test_a_read_only_run_can_be_read_but_not_resumed() {
    need_permissions
    breed run --generations 3
    cp run/run.sqlite kept
    for part in run run/run.sqlite run/run.lock; do
        chmod a-w $part
        exits 1 without_privilege "$REDBREED" resume run --generations 4
        grep -qE 'read-only|cannot write in' err || fail "$part: $(cat err)"
        exits 0 without_privilege "$REDBREED" status run
        chmod u+w $part
    done
    cmp kept run/run.sqlite
}

# overwrite OFFSET BYTES
overwrite() { printf '%b' "$2" | dd of=run/run.sqlite bs=1 seek="$1" conv=notrunc status=none; }

# left_alone TEXT
left_alone() {
    cp run/run.sqlite damaged
    exits 3 redbreed resume run --generations 9
    contains err "$1"
    cmp damaged run/run.sqlite
    cp good run/run.sqlite
}

test_a_damaged_or_newer_run_is_refused_and_left_alone() {
    breed run --generations 3
    cp run/run.sqlite good
    overwrite 0 'not a database'
    left_alone "is damaged"
    truncate -s 20000 run/run.sqlite
    left_alone "is damaged"
    : >run/run.sqlite
    left_alone "is damaged"
    overwrite "$(grep -abo Dwarf good | tail -n 1 | cut -d: -f1)" Giant
    left_alone "checksum"
    overwrite "$(grep -abo 'effort=30' good | tail -n 1 | cut -d: -f1)" effort=90
    left_alone "is damaged"
    overwrite 63 '\x63'
    exits 3 redbreed status run
    left_alone "use a newer redbreed"
}

test_a_stored_run_of_each_format_still_works() {
    local stored last
    for stored in "$TESTS_DIR"/data/runs/format-*; do
        rm -rf run
        install -D -m 644 "$stored/run.sqlite" run/run.sqlite
        diff <(cut -d, -f1-11 "$stored/history.csv") <(redbreed status run --history | cut -d, -f1-11)
        last=$(generation run)
        exits 0 redbreed export run
        mv out exported.red
        diff <(redbreed asm --rules nano "$stored/champion.red") \
            <(redbreed asm --rules nano exported.red)
        exits 0 redbreed resume run --generations $((last + 5))
        same $((last + 5)) "$(generation run)"
        # A search that had lost its state would start low again.
        course run | awk -F, -v last="$last" '$1 == last { was = $6; rounds = $2 }
            END { exit !(was > 0 && $6 >= was && $2 > rounds) }'
    done
}

run_tests
