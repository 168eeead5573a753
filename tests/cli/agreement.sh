#!/bin/bash
# Battles between published warriors against pMARS's output and published results. This takes a
# sample; for 2,000 battles, every nano pairing and the four published scores (about 8 CPU-minutes):
#   REDBREED_SAMPLE=1 make check TESTS=tests/cli/agreement.sh
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

SAMPLE=${REDBREED_SAMPLE:-40}

# A preset, a folder of the corpus, and the preset in pMARS's options.
PRESETS=(
    'nano nano -s 80 -c 800 -p 80 -l 5'
    'tiny tiny -s 800 -c 8000 -p 800 -l 20'
    'tinylp tiny -s 800 -c 8000 -p 8 -l 50'
    '94 94' '94nop 94nop' '94b 94' '94m 94m -= S==1' '88 88 -8'
    'lp lp -p 8 -l 200'
    '94x 94x -s 55440 -c 500000 -p 10000 -l 200'
    'icws 88 -8 -s 8192 -c 100000 -l 300'
)
OUTPUTS=('-b' '-b -k' '-b -o' '' '-b -o -= 7*W-S*S')

test_sampled_battles_give_the_output_of_pmars() {
    need_shared
    need_pmars
    local battle=0 compared=0 preset files count chosen options rounds
    RANDOM=1
    while ((compared < 2000 / SAMPLE)); do
        read -ra preset <<<"${PRESETS[battle++ % ${#PRESETS[@]}]}"
        read -ra options <<<"${OUTPUTS[RANDOM % ${#OUTPUTS[@]}]}"
        files=("$REDBREED_SHARED/warriors/corpus/${preset[1]}"/*)
        count=$((battle % 4 == 0 ? 3 + RANDOM % 8 : 2))
        rounds=$((count > 2 ? 3 : 5))
        [[ ${preset[1]} != nano && ${preset[1]} != tiny ]] || rounds=40
        options+=(-r "$rounds")
        ((count > 2 || RANDOM % 3)) || options+=(-P)
        if ((RANDOM % 2)); then options+=(-f); else options+=(-F $((300 + RANDOM))); fi
        for ((chosen = 0; chosen < count; chosen++)); do
            options+=("${files[RANDOM % ${#files[@]}]}")
        done
        # Some warriors assert other rules, or another number of rivals.
        if pmars "${preset[@]:2}" "${options[@]}" >theirs 2>/dev/null; then
            exits 0 redbreed battle --rules "${preset[0]}" "${options[@]}"
            cmp -s out theirs || fail "differs: --rules ${preset[0]} ${options[*]}"
            compared=$((compared + 1))
        else
            exits 3 redbreed battle --rules "${preset[0]}" "${options[@]}"
            ((battle < 10 * compared + 100)) || fail "pMARS rejects nearly every battle"
        fi
    done
}

test_nano_pairings() {
    need_shared
    local order=$REDBREED_SHARED/expected/nano-order.txt folder=$REDBREED_SHARED/warriors/nano
    local names files=()
    mapfile -t names < <(awk -v step="$SAMPLE" 'NR % step == 0' "$order")
    mapfile -t files < <(printf "$folder/%s.rc\n" "${names[@]}")
    # Each row's file and counts: a warrior's total, then its opponents.
    redbreed score --rules nano -P --json "${files[@]/#/--hill=}" "${files[@]}" 2>/dev/null |
        grep -oE '"file":"[^"]*"|"wins":[0-9]+,"ties":[0-9]+,"losses":[0-9]+' | paste - - |
        sed -E 's|.*/([^/]*)\.rc"\t"wins":([0-9]+),"ties":([0-9]+),"losses":|\1 \2 \3 |' >rows
    same "$((${#names[@]} * (${#names[@]} + 1) / 2)) 0" "$(awk -v n="${#names[@]}" '
        FILENAME == ARGV[1] { name[FNR] = $1; next }
        FILENAME == ARGV[2] {
            if (FNR % (n + 1) == 1) ours = $1; else result[ours, $1] = $2 " " $4 " " $3
            next
        }
        NF == 2 { pair = name[$1] SUBSEP name[$2]; next }
        pair in result { compared++; wrong += result[pair] != $1 " " $2 " " $3 }
        END { print compared, wrong + 0 }
    ' "$order" rows "$REDBREED_SHARED/expected/nano-pairs.txt")"
}

test_published_scores_of_yet_another_paper() {
    need_shared
    ((SAMPLE == 1)) || skip "takes minutes; set REDBREED_SAMPLE=1"
    local hill warriors=$REDBREED_SHARED/warriors
    for hill in wilkies wilfiz; do
        redbreed score --rules 94nop -P --hill "$warriors/$hill" "$warriors"/yap/yap{,2}.red
    done | awk '/^Score/ { print $2 }' | xargs >scores
    same '127.828163 128.609046 105.002030 113.790433' "$(<scores)"
}

run_tests
