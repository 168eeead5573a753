#!/bin/bash
# The published warriors against pMARS's listings. Takes every 25th file; for all of them:
#   REDBREED_SAMPLE=1 make check TESTS=tests/cli/published.sh
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

options_for() {
    case $1 in
    */nano | */nanobm07) echo -s 80 -c 800 -p 80 -l 5 ;;
    */tiny | */tiny50) echo -s 800 -c 8000 -p 800 -l 20 ;;
    */94x) echo -s 55440 -c 500000 -p 10000 -l 200 ;;
    */lp) echo -p 8 -l 200 ;;
    */88) echo -8 ;;
    esac
}

test_listings_are_those_of_pmars() {
    need_shared
    need_pmars
    local folder file options count=0 compared=0 wrong=0
    for folder in "$REDBREED_SHARED"/warriors/* "$REDBREED_SHARED"/warriors/corpus/*; do
        [[ $folder != */prose && $folder != */corpus ]] || continue
        read -ra options <<<"$(options_for "$folder")"
        for file in "$folder"/*; do
            ((count++ % ${REDBREED_SAMPLE:-25} == 0)) || continue
            compared=$((compared + 1))
            # pMARS appends a stale digit to one such line, a fault that we do not copy.
            LC_ALL=C sed 's/^\tdat#9$/\tdat #9/' "$file" >spaced.red
            if ! pmars -r 0 "${options[@]}" spaced.red >theirs 2>/dev/null ||
                ! redbreed asm "${options[@]}" "$file" >ours 2>/dev/null || ! cmp -s ours theirs; then
                echo "differs: $file"
                wrong=$((wrong + 1))
            fi
        done
    done
    ((compared > 0 && wrong == 0)) || fail "$wrong of $compared listings differ"
}

# imports PATH RULES: prints each warrior's name and length.
imports() {
    local file
    redbreed import --rules "$2" --to "$2" "$1" >/dev/null
    for file in "$2"/*; do
        redbreed asm --rules "$2" "$file" 2>/dev/null | sed -n 's/^Program "\(.*\)" (length \(.*\)) by.*/\1 \2/p'
    done | LC_ALL=C sort | paste -sd,
}

test_a_newsletter_yields_its_five_warriors() {
    need_shared
    same "Agony II 12,Hint Test v2 43,Hint Test v4 47,Impfinity v1 32,Iron Gate 13" \
        "$(imports "$REDBREED_SHARED/reading/core-warrior-4.txt" 94)"
}

test_posts_and_guides_yield_their_seven_warriors() {
    need_shared
    redbreed import --to found "$REDBREED_SHARED/warriors/prose" >/dev/null
    same "Boring,Boring2,Boring3,Fire and Ice II,Mani 5,Pure Morning,Useless" \
        "$(sed -n 's/^;name //p' found/* | LC_ALL=C sort | paste -sd,)"
}

run_tests
