#!/bin/bash
# Tournament rules in every command, and in what runs and hills store.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"

test_impossible_rules_are_refused_before_any_work() {
    make_hill
    local each flags
    for each in \
        '--ban .A,.B,.AB,.BA,.F,.X,.I|no legal instruction' '--ban #,$,@,<,>,*,{,}|no legal instruction' \
        '--ban split|cannot be banned' '-W 30|such as 20' '-R 81|does not divide' \
        '-W 40 --dialect 0.9.2|has no read or write limits' '--dialect 1|0.9.2 or 0.9.4' \
        '--empty-core hello|not one instruction' '--warriors 17|too small for 17' \
        '--formula 1/W|never gives a point' '--formula S-2|gives -1' '--formula 1/0|division by zero'; do
        read -ra flags <<<"${each%|*}"
        exits 2 redbreed evolve --rules nano "${flags[@]}" --generations 1 --out run
        contains err "${each#*|}"
        [[ ! -e run ]] || fail "$each made a run"
    done
}

test_a_warrior_that_breaks_a_ban_is_named_by_every_command() {
    make_hill
    redbreed hill init koth --rules nano --ban spl 2>/dev/null
    local each words
    for each in 'asm hill/paper.red' 'battle hill/imp.red hill/paper.red' \
        'score --hill hill/imp.red hill/paper.red' 'rank --hill hill' \
        'watch -o page.html hill/imp.red hill/paper.red' 'evolve --hill hill --out run' \
        'evolve --seeds hill/paper.red --out run' 'tune --hill hill/imp.red --out run hill/paper.red'; do
        read -ra words <<<"$each"
        exits 3 redbreed "${words[0]}" --rules nano --ban jmz --ban spl "${words[@]:1}"
        contains err 'uses SPL, which is banned'
        [[ ! -e run ]] || fail "$each made a run"
    done
    exits 3 redbreed hill challenge koth hill/paper.red
    contains err 'uses SPL, which is banned'
}

test_every_champion_obeys_the_bans() {
    local each flags champion
    for each in '--rules nano --ban spl,mov.i,},#' '--rules nano -8 --ban mov,<' '--rules tiny --ban dat,.f'; do
        read -ra flags <<<"$each"
        rm -rf run
        exits 0 redbreed evolve "${flags[@]}" "${SMALL[@]}" --seed 1 --generations 6 --out run
        for champion in run/champions/*.red; do
            exits 0 redbreed asm "${flags[@]}" "$champion"
        done
    done
}

test_a_run_keeps_its_rules() {
    local flags=(--ban div -R 40 -W 20 --empty-core 'dat.f #1, #1' --warriors 3 --formula '12/S')
    breed whole "${flags[@]}" --generations 8
    breed broken "${flags[@]}" --generations 3
    exits 0 redbreed resume broken --generations 8
    contains err "3 at a time, without DIV, read limit 40, write limit 20, empty core 'dat.f #1, #1', scored by 12/S"
    diff -r whole/champions broken/champions
    exits 0 redbreed export broken -r 4
    contains out 'write limit'
    exits 0 redbreed report broken -o page.html
}

test_the_rules_change_the_battle() {
    warrior Walker 'nop 0, 0' >walker.red
    warrior Idle 'jmp 0' >idle.red
    warrior Sniper 'mov.i 2, 40' 'jmp 0' 'dat 0, 0' >sniper.red
    same $'0 0\n1 0' "$(redbreed battle --rules nano -bk -F 40 walker.red idle.red)"
    same $'0 1\n0 1' "$(redbreed battle --rules nano --empty-core 'jmp 0' -bk -F 40 walker.red idle.red)"
    same $'1 0\n0 0' "$(redbreed battle --rules nano -bk -F 40 sniper.red idle.red)"
    same $'0 1\n0 1' "$(redbreed battle --rules nano -W 16 -bk -F 40 sniper.red idle.red)"
    redbreed score --rules nano --formula '10-4*S' --json --hill idle.red idle.red >duel
    same 200 "$(jq '.[0].score' duel)"
    redbreed score --rules nano --warriors 4 --formula '100/S' --json --hill idle.red idle.red >melee
    same 2500 "$(jq '.[0].score' melee)"
}

test_the_cache_tells_rules_apart() {
    warrior Walker 'nop 0, 0' >walker.red
    warrior Idle 'jmp 0' >idle.red
    same 200 "$(redbreed rank --rules nano --json --hill . 2>/dev/null | jq '.[0].score')"
    same 100 "$(redbreed rank --rules nano --empty-core 'jmp 0' --json --hill . 2>/dev/null | jq '.[0].score')"
}

test_new_presets() {
    warrior Sizes 'dat CORESIZE-1, MAXPROCESSES' 'dat MAXLENGTH, PSPACESIZE' >sizes.red
    local each
    for each in '94xm -1 10000 200 3465' 'mp -1 64 100 1' '94t -1 -192 300 512'; do
        same "${each#* }" "$(redbreed asm -A --rules "${each%% *}" sizes.red | grep DAT | grep -oE -- '-?[0-9]+' | xargs)"
    done
}

test_a_hill_of_melees() {
    make_hill
    warrior Dud 'dat 0, 0' >dud.red
    exits 0 redbreed hill init koth --rules nano --warriors 3 --formula '60/S' --size 3 -r 30
    exits 0 redbreed hill challenge koth hill/imp.red hill/clear.red hill/paper.red dud.red
    contains out 'Dud by test fails its challenge, in place 4 of 4 with 0.00'
    redbreed hill show koth --json >first
    # A melee's scores do not depend on the order in which its members came.
    exits 0 redbreed hill init other --rules nano --warriors 3 --formula '60/S' --size 3 -r 30
    exits 0 redbreed hill challenge other hill/paper.red hill/imp.red hill/clear.red dud.red
    same "$(jq -c '[.members[] | [.name, .score]]' first)" \
        "$(redbreed hill show other --json | jq -c '[.members[] | [.name, .score]]')"
    jq -e '.members[0].score > 1000' first >/dev/null
    exits 0 redbreed evolve --challenge koth --no-blueprints "${SMALL[@]}" --generations 2 --out run
    contains err '3 at a time, scored by 60/S'
    exits 2 redbreed hill init third --rules 94m -P
}

test_a_stored_hill_of_format_2_opens_and_goes_on() {
    make_hill
    mkdir koth
    install -m 644 "$TESTS_DIR/data/publish/hill-2.sqlite" koth/hill.sqlite
    exits 0 redbreed hill show koth
    contains out '3 at a time, without DIV, write limit 40, scored by 60/S'
    contains out Dwarf
    exits 0 redbreed hill challenge koth hill/paper.red
    contains out 'of 3'
}

test_threads_do_not_change_a_battle() {
    make_hill
    local files
    for files in 'hill/dwarf.red hill/paper.red' 'hill/dwarf.red hill/paper.red hill/clear.red'; do
        # shellcheck disable=SC2086 # several files
        same "$(redbreed battle --threads 1 -b -r 60 -F 500 $files)" "$(redbreed battle --threads 3 -b -r 60 -F 500 $files)"
    done
}

test_an_export_means_the_same_in_both_dialects() {
    make_hill
    warrior Regrouped 'step equ 20-2*3-1' 'add.ab #step, 3' 'mov.i 2, @2' 'jmp -2' 'dat 0, 0' >seed.red
    local dialect
    for dialect in 0.9.2 0.9.4; do
        breed "$dialect" --dialect "$dialect" --seeds seed.red --generations 2
        redbreed export "$dialect" --seeded -r 2 -o entry.red 2>/dev/null
        same "$(redbreed asm --rules nano entry.red)" "$(redbreed asm --rules nano --dialect 0.9.4 entry.red)"
    done
}

run_tests
