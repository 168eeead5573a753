#!/bin/bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"

# Each preset's header and pMARS's options for it.
declare -A PRESETS=(
    [nano]=";redcode-nano -s 80 -c 800 -p 80 -l 5"
    [tiny]=";redcode-tiny -s 800 -c 8000 -p 800 -l 20"
    [tinylp]=";redcode-tinylp -s 800 -c 8000 -p 8 -l 50"
    [94]=";redcode-94 -s 8000"
    [94nop]=";redcode-94nop -s 8000"
    [94b]=";redcode-94b -s 8000"
    [94m]=";redcode-94m -s 8000"
    [88]=";redcode -8"
    [lp]=";redcode-lp -p 8 -l 200"
    [94x]=";redcode-94x -s 55440 -c 500000 -p 10000 -l 200"
    [icws]=";redcode-icws -8 -s 8192 -c 100000 -l 300"
)

stated_score() { awk '$2 == "Score" { print $3 }' "$1"; }

test_the_entry_is_ready_to_send_and_states_its_true_score() {
    breed run 3 --rules nano --from-scratch
    exits 0 redbreed export run --name "Red Shift" --author "A. Breeder"
    mv out entry.red
    same ";redcode-nano|;name Red Shift|;author A. Breeder" "$(head -n 3 entry.red | paste -sd '|')"
    contains entry.red ";assert CORESIZE == 80"
    contains entry.red "org      start"
    lacks entry.red "Descends from"
    exits 0 redbreed score --hill partners -P --json entry.red
    same "$(first_number score out | awk '{ printf "%.2f", $1 }')" "$(stated_score entry.red)"
}

test_the_rank_is_the_place_that_a_challenge_gives() {
    breed run 3 --rules nano --from-scratch
    mkdir entries
    exits 0 redbreed export run --top 3 -o entries
    mv err advice
    lacks advice estimated
    local entry name place
    for entry in entries/*.red; do
        rm -rf hill
        exits 0 redbreed hill init hill --rules nano
        exits 0 redbreed hill challenge hill partners "$entry"
        name=$(sed -n 's/^;name //p' "$entry")
        place=$(sed -n "s/^$name by .* takes place \(. of 5\).*/\1/p" out)
        contains advice "$name scores $(stated_score "$entry") and would rank $place on"
    done
}

test_an_estimated_rank_has_the_true_one_in_its_range() {
    local step exact best worst
    mkdir partners
    for step in {1..30}; do stone "partners/$step.red" "Stone $step" Ann "$step"; done
    # Its champion is one of the stones, nearly unchanged, so it stands among them.
    breed run 1 --rules nano --seeds partners/6.red --no-blueprints --population 1 --effort 1
    exits 0 redbreed export run -r 142
    exact=$(sed -n "s/.*would rank \([0-9]*\) of 31 on the run's hill\.$/\1/p" err)
    exits 0 redbreed export run -r 4
    read -r best worst < <(sed -n 's/.*estimated: \([0-9]*\) to \([0-9]*\).*/\1 \2/p' err)
    ((best <= exact && exact <= worst && worst - best < 25)) || fail "$exact, but $best to $worst"
}

test_top_gives_different_warriors() {
    breed run 30 --rules nano --from-scratch
    exits 0 redbreed export run --name Trio
    mv out champion
    exits 0 redbreed export run --top 3 --name Trio
    same ";name Trio|;name Trio 2|;name Trio 3" "$(grep '^;name' out | paste -sd '|')"
    head -n "$(wc -l <champion)" out | cmp champion -
    # No two have even the same series of operations.
    same 3 "$(cut -c 9-15 <(grep -v '^;' out) | tr -d '\n' | sed 's/end/\n/g' | sort -u | grep -c org)"
    exits 0 redbreed export run --top 100
    contains err "of the 100 asked for"
    # Former champions too are scored anew, and all on as many rounds.
    exits 0 redbreed export run --top 10 -r 20
    same ";strategy (99% interval, 80 rounds)" "$(grep 'rounds)$' out | sort -u)"
}

test_several_runs_give_their_best_with_true_scores() {
    local entry best=0 run
    breed weak 1 --rules nano --from-scratch
    breed strong 2 --rules nano --seed 2
    mkdir entries
    exits 0 redbreed export weak strong --top 4 --one-per-class -o entries
    for entry in entries/*.red; do
        exits 0 redbreed score --hill partners -P --json "$entry"
        same "$(first_number score out | awk '{ printf "%.2f", $1 }')" "$(stated_score "$entry")"
    done
    exits 0 redbreed rank --rules nano --hill entries --json
    grep -o '"class" *: *"[^"]*"' out | sort >classes
    (($(wc -l <classes) > 1)) || fail "too few entries"
    same "" "$(uniq -d classes)"

    for run in weak strong; do
        best=$(redbreed export $run | awk -v best="$best" '$2 == "Score" { print ($3 > best ? $3 : best) }')
    done
    exits 0 redbreed export weak strong
    awk -v best="$best" -v found="$(stated_score out)" 'BEGIN { exit !(found >= best - 3) }'
    exits 2 redbreed export weak strong --generation 1
    breed other 1 --rules tiny --from-scratch
    exits 3 redbreed export weak other
    contains err "other has other rules"
}

test_original_passes_over_the_body_of_an_opponent() {
    breed run 2 --rules nano --set small-steps=1 --set step-rounds=100
    exits 0 redbreed export run --author Rival -o rival.red
    # The same run, but its champion is now someone else's, among the opponents.
    exits 0 redbreed resume run --holdout rival.red --generations 3
    exits 0 redbreed export run --top 100
    grep -v '^;' rival.red | tr -d ' \n' >body
    grep -v '^;' out | tr -d ' \n' >all
    exits 0 redbreed export run --top 100 --original
    lacks out "Has the design of"
    grep -v '^;' out | tr -d ' \n' >originals
    lacks originals "$(cat body)"
    [[ -s originals ]] && ! cmp -s all originals
}

test_generation_gives_the_champion_of_that_time() {
    breed short 1 --rules nano --from-scratch --population 4
    breed long 60 --rules nano --from-scratch --population 4
    redbreed export short >early
    redbreed export long --generation 1 | cmp early -
    ! redbreed export long | cmp -s early - || fail "the champion never changed"
    exits 3 redbreed export long --generation 61
    contains err "choose from 1 to 60"
}

test_a_seed_is_credited_and_its_copy_is_pointed_out() {
    warrior seed.red "Old Rock" "Ann Cestor" "n for 18" "mov 19 - n, <n * 40" "rof" "jmp -18"
    breed run 1 --rules tiny --seeds seed.red --no-blueprints --population 4 --effort 1
    exits 0 redbreed export run --top 20
    contains out ";strategy Descends from Old Rock by Ann Cestor"
    contains err "near copy of the seed Old Rock by Ann Cestor"
}

test_names_cannot_add_header_lines() {
    breed run 1 --rules nano --from-scratch
    exits 0 redbreed export run --name $'One\n;kill' --author "$(printf 'é%.0s' {1..300})\\"
    same 0 "$(grep -c '^;kill' out)"
    same 0 "$(LC_ALL=C awk 'length > 254' out | wc -l)"
    exits 2 redbreed export run --name " "
}

test_the_output_harms_nothing() {
    breed run 1 --rules nano --from-scratch
    exits 2 redbreed export run -o run/run.sqlite
    exits 1 redbreed export run -o missing/entry.red
    contains err "cannot write missing/entry.red"
    echo old >target
    ln -s target link
    exits 0 redbreed export run -o link
    [[ -L link && ! -s out ]] || fail "the link was replaced, or the entry was printed"
    contains target ";redcode-nano"
    exits 3 redbreed export partners
}

# The test program leaves an entry and the listing of its code for each preset.
test_entries_under_every_preset_assemble_in_pmars_without_a_warning() {
    need_pmars
    local preset header options entry
    ENTRY_SAMPLES=$PWD "$G_TEST_BUILDDIR/evolver/test-entry" -p /entry/round-trip >/dev/null
    for preset in "${!PRESETS[@]}"; do
        read -r header options <<<"${PRESETS[$preset]}"
        for entry in "$preset"-*.red; do
            same "$header" "$(head -n 1 "$entry")"
            fold -s -w 72 "$entry" >folded
            # shellcheck disable=SC2086 # the options are several words
            exits 0 pmars -r 0 $options folded
            same "" "$(cat err)"
            diff "${entry%.red}.lst" out
        done
    done
}

# The same for descendants of sources and of recipes, and for tunings, after the wrapping of mail.
test_sources_assemble_in_pmars_after_folding() {
    need_pmars
    local preset header options entry
    ENTRY_SAMPLES=$PWD "$G_TEST_BUILDDIR/evolver/test-amend" -p /amend/recipes \
        -p /amend/any-descendant -p /amend/grafts -p /amend/seed-entries >/dev/null
    ENTRY_SAMPLES=$PWD "$G_TEST_BUILDDIR/evolver/test-tuned-source" -p /tuned/built-in >/dev/null
    for preset in "${!PRESETS[@]}"; do
        read -r header options <<<"${PRESETS[$preset]}"
        for entry in "$preset"-*.red; do
            fold -s -w 72 "$entry" >folded
            # shellcheck disable=SC2086 # the options are several words
            exits 0 pmars -r 0 $options folded
            diff "${entry%.red}.lst" out
        done
    done
}

run_tests
