# shellcheck shell=bash
# Scores a warrior with the pMARS that REDBREED_PMARS names.

# pmars_score RULES FILE FOLDER [ROUNDS [SEED]]: points per 100 rounds against the folder's warriors,
# and half the 99% interval. Nano and tiny play every position, as other rules do without ROUNDS.
# The interval takes rounds to be independent, so it is too narrow where P-space is used.
pmars_score() {
    local index flags=() rounds=${4:-} positions=15602 opponents=("$3"/*)
    case $1 in
    nano) flags=(-s 80 -c 800 -p 80 -l 5 -d 5 -S 5) rounds='' ;;
    tiny) flags=(-s 800 -c 8000 -p 800 -l 20 -d 20 -S 50) rounds='' ;;
    lp) flags=(-p 8 -l 200 -d 200) positions=15202 ;;
    88) flags=(-8) ;;
    94 | 94nop) ;;
    *) echo "no pMARS flags are known for the rules $1" >&2 && return 1 ;;
    esac
    [[ -z $rounds ]] || flags+=(-r "$rounds")
    # Each opponent gets positions of its own. A quickscan is lucky at some distances whoever is there,
    # so with one series for all, that luck would not average out.
    for index in "${!opponents[@]}"; do
        printf '%s\0' -F $((4321 + ${5:-0} % 3000 + 7919 * index)) "${opponents[index]}"
    done |
        xargs -0 -n 3 -P "${PMARS_JOBS:-1}" bash "$(dirname "${BASH_SOURCE[0]}")/../support/pmars.sh" \
            -b -P "${flags[@]}" "$2" 2>/dev/null |
        awk -v count=${#opponents[@]} -v sampled="$rounds" -v positions=$positions '
            /^Results:/ {
                rounds = $2 + $3 + $4
                mean = (3 * $2 + $4) / rounds
                sum += mean
                variance += ((9 * $2 + $4) / rounds - mean ^ 2) / rounds * (1 - rounds / positions)
                seen++
            }
            END {
                if (seen != count) {
                    printf "pMARS gave %d of %d results; check REDBREED_PMARS and the files\n",
                        seen, count >"/dev/stderr"
                    exit 1
                }
                printf "%.2f %.2f\n", 100 * sum / seen, sampled ? 257.6 * sqrt(variance) / seen : 0
            }'
}
