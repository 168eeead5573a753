#!/bin/bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"
# shellcheck source=tests/support/released.sh
source "$TESTS_DIR/support/released.sh"

new_hill() { exits 0 redbreed hill init "$1" --rules nano "${@:2}"; }
challenge() { exits 0 redbreed hill challenge "$@"; }

# figures HILL LIST KEY...: a line for each warrior in one list of `show --json`.
figures() {
    redbreed hill show "$1" --json --news 1000 | awk -F ' : ' -v list="\"$2\"" -v keys="${*:3}" '
        BEGIN { count = split(keys, wanted, " ") }
        /^  "/ { inside = index($1, list) }
        inside && /^      "/ { gsub(/[ "]/, "", $1); gsub(/^"|"?,?$/, "", $2); value[$1] = $2 }
        inside && /^    }/ {
            for (i = 1; i <= count; i++) { printf "%s%s", value[wanted[i]], i < count ? " " : "\n" }
        }'
}

ages() { figures "$1" members name age | sort | paste -sd ,; }
fates() { figures "$1" no_more name fate age | paste -sd ,; }

# It loses every round but those against its own kind.
dud() { warrior "$1" "$2" "$3" "${@:4}" "dat #0, #${#2}"; }

test_a_trial_shows_what_a_challenge_does_and_changes_nothing() {
    sparring_partners partners
    new_hill hill --size 4
    challenge hill partners
    stone killer.red Killer Ann 28 ";kill Four"
    stone other.red Other Dee 36
    cp -a hill before
    challenge hill --trial killer.red other.red
    contains out "Four is killed"
    contains out "This was a trial"
    diff -r before hill
    head -n -2 out >trial
    challenge hill killer.red other.red
    cmp trial out
}

test_the_nanobm07_table_is_that_of_pmars_and_the_published_one() {
    need_shared
    need_pmars
    local files=("$REDBREED_SHARED"/warriors/nanobm07/*) a b
    for ((a = 0; a < ${#files[@]}; a++)); do
        for ((b = a; b < ${#files[@]}; b++)); do
            echo "$a $b"
            pmars -s 80 -c 800 -p 80 -l 5 -P -b -k "${files[a]}" "${files[b]}" 2>/dev/null
        done
    done | paste - - - | awk '
        { wins[$1] += $3; ties[$1] += $4; losses[$1] += $5 }
        $1 != $2 { wins[$2] += $5; ties[$2] += $4; losses[$2] += $3 }
        END { for (i in wins) print 3 * wins[i] + ties[i], i + 1, wins[i], losses[i], ties[i] }' |
        sort -k1,1nr -k2,2n | cut -d ' ' -f 2- >expected
    same 50 "$(wc -l <expected)"
    new_hill hill --size 0
    challenge hill "${files[@]}"
    figures hill members challenge wins losses ties | diff expected -

    exits 0 redbreed hill show hill
    # The published table cuts names short, and lists other warriors too.
    awk '{ print substr($0, 1, 12), $NF }' "$REDBREED_SHARED/expected/nanobm07-scores.txt" | sort >published
    awk '$2 ~ /[0-9]\/$/ && !seen[$1]++ { print substr($0, 18, 12), $(NF - 1) }' out | sort >ours
    same 50 "$(wc -l <ours)"
    same "" "$(comm -13 published ours)"
}

test_the_last_falls_off_and_only_success_ages_the_hill() {
    new_hill hill --size 2
    sparring_partners in
    dud dud.red Dud Dee
    challenge hill dud.red in/four.red
    same "Dud 2,Four 1" "$(ages hill)"
    challenge hill in/imp.red
    contains out "Dud is pushed off at age 2"
    same "Four 2,Imp 1" "$(ages hill)"
    challenge hill dud.red
    contains out "Dud by Dee fails its challenge, in place 3 of 3"
    same "Four 2,Imp 1" "$(ages hill)"
    same "Dud failed 0,Dud pushed off 2" "$(fates hill)"
    same "hill/000002-four.red hill/000003-imp.red" "$(echo hill/*.red)"

    # Those that left no longer count in anybody's score.
    new_hill fresh
    challenge fresh in/imp.red in/four.red
    same "$(figures fresh members name wins losses ties)" "$(figures hill members name wins losses ties)"

    exits 0 redbreed hill show hill --news 2
    contains out "#  %W/ %L/ %T  Name"
    same Imp "$(sed -n "/^What's New/,/^$/p" out | grep -o 'Imp\|Four')"
    same 2 "$(sed -n "/^What's No More/,/^$/p" out | grep -c Dud)"
    same "1 Dud Dee 2,2 Four Ann 2 *,3 Imp Bob 1 *" "$(tail -n 3 out | awk '{ $1 = $1 } 1' | paste -sd ,)"
}

test_members_retire_at_the_set_age() {
    new_hill hill --max-age 3
    sparring_partners in
    challenge hill in/four.red in/imp.red
    same "Four 2,Imp 1" "$(ages hill)"
    challenge hill in/clear.red
    contains out "Four is retired at age 3"
    same "Clear 1,Imp 2" "$(ages hill)"
    same "Four 3,Imp 2,Clear 1" "$(figures hill hall_of_fame name age | paste -sd ,)"
}

test_kill_removes_only_the_authors_own_entries() {
    new_hill hill
    stone a.red Rock Ann 4
    stone b.red "Rock v2" Ann 8
    stone c.red "Rock v3" Ann 12
    stone d.red Rock Bob 16
    challenge hill a.red b.red c.red d.red

    stone e.red Thief Cy 20 ";kill Rock"
    stone f.red Remark Ann 24 "; kill Rock" ";killer"
    challenge hill e.red f.red
    contains err "Cy has no member of that name"
    same "" "$(fates hill)"

    stone g.red Whole Ann 28 ";kill Rock"
    challenge hill g.red
    same "Rock Ann killed" "$(figures hill no_more name author fate)"

    stone h.red "Rock v4" Ann 32 ";KILL Rock"
    challenge hill h.red
    same "Remark Ann,Rock Bob,Rock v4 Ann,Thief Cy,Whole Ann" \
        "$(figures hill members name author | LC_ALL=C sort | paste -sd ,)"

    stone i.red Alone Ann 36 ";kill"
    challenge hill i.red
    same "Alone,Rock,Thief" "$(figures hill members name | sort | paste -sd ,)"
}

test_a_kill_makes_room_before_anyone_falls() {
    new_hill hill --size 2
    dud dud.red Dud Dee
    stone old.red Old Ann 4
    stone new.red New Ann 12 ";kill Old"
    challenge hill dud.red old.red new.red
    same "Dud 3,New 1" "$(ages hill)"
}

test_anonymous_warriors_cannot_kill_each_other() {
    new_hill hill
    printf ';name A\nmov 0, 1\n' >a.red
    printf ';name B\n;kill A\njmp 0\n' >b.red
    challenge hill a.red b.red
    contains err ";kill is ignored without an ;author line"
    same "A 2,B 1" "$(ages hill)"
}

test_sending_a_member_again_changes_nothing() {
    new_hill hill
    sparring_partners in
    challenge hill in/four.red in/imp.red
    challenge hill in/four.red
    contains out "is already in place"
    same "Four 2,Imp 1" "$(ages hill)"
}

test_a_hill_folder_serves_as_a_hill() {
    new_hill hill
    sparring_partners in
    stone in/secret.red Secret Ann 8 ";password hunter2" ";strategy Throws stones"
    challenge hill in
    contains hill/*-secret.red ";strategy Throws stones"
    lacks hill/hill.sqlite hunter2
    exits 0 redbreed score --hill hill -P --json in/four.red
    contains err "Rules: nano"
    lacks err warning
    same "$(figures hill members name wins | awk '$1 == "Four" { print $2 }')" \
        "$(first_number wins out)"
}

test_sampled_results_depend_on_neither_order_nor_threads() {
    sparring_partners in
    new_hill one -r 50
    new_hill two -r 50
    challenge one --threads 1 in/{four,imp,clear,twelve}.red
    challenge two --threads 3 in/{twelve,clear,imp,four}.red
    same "$(figures one members name wins ties | sort)" "$(figures two members name wins ties | sort)"
}

# interrupt SIGNAL STATUS: stops a long series of challenges once the second has been decided.
interrupt() {
    local step status=0 pid entered
    mkdir "in$1"
    for step in {10..99}; do stone "in$1/$step.red" "Stone $step" Ann "$step"; done
    new_hill "hill$1" --size 0 -r 4000
    mkfifo "pipe$1"
    "$REDBREED" hill challenge "hill$1" "in$1" >"pipe$1" 2>message &
    pid=$!
    { read -r && read -r && kill "-$1" "$pid" && cat >/dev/null; } <"pipe$1"
    wait "$pid" || status=$?
    same "$2" "$status"

    entered=$(figures "hill$1" members name | wc -l)
    local files=("in$1"/*) members=("hill$1"/*.red)
    same "$entered" "${#members[@]}"
    challenge "hill$1" "${files[entered]}"
    new_hill "whole$1" --size 0 -r 4000
    challenge "whole$1" "${files[@]:0:entered+1}"
    same "$(figures "whole$1" members name wins ties age)" "$(figures "hill$1" members name wins ties age)"
}

test_an_interrupted_challenge_leaves_no_trace() {
    interrupt TERM 1
    contains message "the challenge was interrupted"
    interrupt KILL 137
}

test_a_challenge_that_cannot_be_saved_changes_nothing() {
    new_hill hill
    sparring_partners in
    challenge hill in/four.red
    cp hill/hill.sqlite before
    (
        trap '' XFSZ
        ulimit -f 1
        exits 1 redbreed hill challenge hill in/imp.red
    )
    contains err "hill.sqlite"
    cmp before hill/hill.sqlite
    same "Four 1" "$(ages hill)"
}

test_the_files_are_brought_into_step_after_a_crash() {
    new_hill hill --size 1
    dud dud.red Dud Dee
    stone four.red Four Ann 4
    challenge hill dud.red
    cp hill/000001-dud.red stale
    challenge hill four.red
    mv hill/000002-four.red member
    mv stale hill/000001-dud.red
    cp dud.red hill/mine.red
    exits 0 redbreed hill show hill
    contains err "mine.red: warning: this is not a member"
    same "hill/000002-four.red hill/mine.red" "$(echo hill/*.red)"
    cmp member hill/000002-four.red
}

test_challenges_at_the_same_time_all_count() {
    local step pids=()
    new_hill hill -r 2000
    for step in 4 8 12 16; do
        stone "$step.red" "Stone $step" Ann "$step"
        redbreed hill challenge hill "$step.red" >/dev/null &
        pids+=($!)
    done
    for step in "${pids[@]}"; do wait "$step"; done
    same "8000 8000 8000 8000" "$(figures hill members wins ties losses | awk '{ print $1 + $2 + $3 }' | paste -sd ' ')"
    same "1 2 3 4" "$(figures hill members age | sort | paste -sd ' ')"
}

test_names_choose_no_path_and_reach_no_terminal() {
    new_hill hill
    stone a.red $'../../up\e[2J' $'Jos\xe9' 4
    challenge hill a.red
    lacks out $'\e'
    contains out "José"
    same "hill/000001-up-2j.red" "$(find . -name '*up*' | cut -c 3-)"
}

test_a_stored_hill_of_format_1_opens_and_goes_on() {
    mkdir hill
    cat "$TESTS_DIR/data/publish/hill-1.sqlite" >hill/hill.sqlite
    same "Four 180 98 148 3,Clear 210 159 57 1,Imp 0 133 293 2" "$(figures hill members name wins losses ties age | paste -sd ,)"
    same "Dud pushed off 3" "$(fates hill)"
    stone new.red New Ann 12 ";kill Four"
    challenge hill new.red
    same "Clear 2,Imp 3,New 1" "$(ages hill)"
}

test_a_released_hill_of_melees_opens_whole_and_goes_on() {
    need_jq
    mkdir hill
    tar -xzf "$TESTS_DIR/data/publish/hill-2-melees.tar.gz" --no-same-owner -C hill
    exits 0 redbreed hill show hill --json
    still_holds "$TESTS_DIR/data/publish/hill-2-melees.json" out
    same "" "$(cat err)"
    stone new.red New Ann 12
    exits 0 redbreed hill challenge hill new.red
    contains out 'of 4'
}

test_a_new_hill_has_the_present_format() {
    new_hill hill
    same 2 "$(od -An -tu1 -j63 -N1 hill/hill.sqlite | xargs)"
}

test_a_damaged_or_newer_hill_is_refused() {
    new_hill hill
    # SQLite keeps the format's version in bytes 60 to 63.
    printf '\x03' | dd of=hill/hill.sqlite bs=1 seek=63 conv=notrunc 2>/dev/null
    exits 3 redbreed hill show hill
    contains err "use a newer redbreed"
    echo nonsense >hill/hill.sqlite
    exits 3 redbreed hill show hill
    contains err "damaged"
}

test_bad_input_is_refused_before_anything_changes() {
    new_hill hill
    sparring_partners in
    warrior long.red Long Ann "for 6" "mov 0, 1" "rof"
    exits 3 redbreed hill challenge hill in/four.red long.red
    contains err long.red
    same "" "$(ages hill)"
    exits 3 redbreed hill init hill
    contains err "already holds a hill"
    exits 3 redbreed hill init in
    contains err "is not empty"
    exits 3 redbreed hill show in
    contains err "holds no hill"
    exits 2 redbreed hill init young --max-age 1
    exits 2 redbreed hill init odd --size many
    exits 2 redbreed hill climb hill
    [[ ! -e young && ! -e odd ]] || fail "a refused hill left a folder"
}

run_tests
