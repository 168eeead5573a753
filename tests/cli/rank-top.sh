#!/bin/bash
# rank --top.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"

rank() { exits 0 redbreed rank --rules nano "$@"; }
refuses() {
    exits "$1" redbreed rank --rules nano --hill hill "${@:3}"
    contains err "$2"
}

# column KEY: its first value in each line of the JSON in `out`.
column() { sed -E "s/^.*[{,]\"$1\":\"?([^\",]*).*/\\1/" out; }

# An archive of the built-in nano hill, and as many warriors that hardly fight.
make_archive() {
    cp -r "$REDBREED_DATA/hills/nano" archive
    chmod -R u+w archive
    local number=0 opcode mode
    for opcode in add sub mul div mod; do
        for mode in '#' '$' '@' '<' '>' '*' '{' '}'; do
            number=$((number + 1))
            warrior archive/idle-$number.red "Idle $number" Ann "$opcode ${mode}1, 2" "jmp -1, ${mode}0"
        done
    done
}

test_the_choice_is_near_the_true_best_on_any_threads() {
    make_archive
    rank --hill archive -P --json
    paste <(column file) <(column score) >truth
    rank --hill archive --top 9 --threads 1 --json
    mv out first
    rank --hill archive --top 9 --threads 3 --json
    cmp first out
    same 9 "$(wc -l <out)"
    column file >chosen
    # Near copies are dropped, so the choice reaches further down than ninth place.
    awk 'NR == FNR { chosen[$1]; next } $1 in chosen { if (!best) best = FNR; worst = FNR }
        END { exit !(best <= 3 && worst <= 40) }' chosen truth
}

test_of_near_copies_only_the_best_is_taken() {
    sparring_partners hill
    stone hill/suicide.red Suicide Ann 79
    warrior hill/imp-again.red Again Bob "mov 0, 1"
    rank --hill hill -P --json
    best_stone=$(grep -m 1 -e four -e twelve -e suicide <(column file))
    rank --hill hill --top 5 --json
    same "$(printf '%s\n' hill/clear.red hill/imp-again.red "$best_stone" | sort)" "$(column file | sort)"
    contains err "Chose 3 of 6 warriors, and passed over 3"
    contains err "no more differ"
}

test_the_parts_are_alike_and_are_what_was_ranked() {
    make_archive
    rank --hill archive --top 18 --to train --holdout-to deep/unseen --json
    column score | xargs printf "%.4f\n" >ranked
    same "12 6" "$(find train -type f | wc -l) $(find deep/unseen -type f | wc -l)"
    rank --hill train --hill deep/unseen --json
    column score | xargs printf "%.4f\n" | cmp ranked -
    paste <(column file) <(column score) <(column class) | awk '
        { part = $1 ~ /^deep/; sum[part] += $2; all[$3]++; held[$3] += part }
        END { for (class in all) if ((held[class] - all[class] / 3) ^ 2 >= 1) exit 1
            exit (sum[0] / 12 - sum[1] / 6) ^ 2 > 1 }'
}

test_a_file_is_placed_among_the_chosen() {
    sparring_partners hill
    stone new.red New Dee 28
    rank --hill hill --top 2 --to best new.red
    contains out " of 3."
    same 2 "$(find best -type f | wc -l)"
}

test_folders_are_checked_before_the_work() {
    sparring_partners hill
    refuses 2 "hill is not empty" --top 2 --to hill
    refuses 2 "one is inside the other" --top 2 --to a --holdout-to a/b
    mkdir empty
    ln -s empty link
    refuses 2 "one folder" --top 2 --to empty --holdout-to link/
    refuses 1 "cannot write to hill/imp.red/a" --top 2 --to hill/imp.red/a
    refuses 1 "cannot write to hill/imp.red" --top 2 --to a --holdout-to hill/imp.red
    refuses 2 "give --top N" --to a
    refuses 2 "give --to DIR" --top 2 --holdout-to a
    refuses 2 "--top" --top 0
    lacks err Chose
    [[ ! -e a ]]
    rank --hill hill --top 2 --to a --holdout-to ab
}

run_tests
