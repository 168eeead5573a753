#!/bin/bash
# Every flag, settings key and JSON key of release 0.1.0 still works, or is refused plainly.
# tests/data/interface holds what that release listed.
# Add a later release's lines, and remove one only by adding it to REMOVED.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/runs.sh
source "$TESTS_DIR/support/runs.sh"
# shellcheck source=tests/support/released.sh
source "$TESTS_DIR/support/released.sh"
RELEASED=$TESTS_DIR/data/interface

RULES=(--rules=nano --core-size=80 --cycles=800 --processes=80 --length=5 --distance=5
    --pspace-size=5 --icws88)
INPUTS=(--config=empty.conf --hill=hill --holdout=hill --skip-bad)
LIMITS=(--time=1h --generations=1 --target=300 --stall-time=1h --stall-generations=99
    --checkpoint-every=10s --threads=1)
SEARCH=(--seed=1 --population=8 --effort=10)
# They served searches that are gone. CHANGELOG.md has the upgrade step.
REMOVED=(islands=2 finalists=2 epoch=1 hot=3 cold=1 migration=0.5 fixed-weights no-restarts)

# Warriors that are legal under ICWS '88, since that is one of the flags.
make_inputs() {
    mkdir hill
    warrior Imp 'mov 0, 1' >hill/imp.red
    warrior Dwarf 'add #4, 3' 'mov 2, @2' 'jmp -2' 'dat #0, #0' >hill/dwarf.red
    warrior Stone ';@blueprint body mine' 'step equ 4 ;@range 1 .. 79' 'add #step, 3' 'mov 2, @2' \
        'jmp -2' 'dat #0, #0' >mine.red
    warrior Seed 'add #12, 3' 'mov 2, @2' 'jmp -2' 'dat #0, #0' >seed.red
    : >empty.conf
    echo -b >arguments
}

# use_every_flag RUNNER: calls RUNNER COMMAND ARGUMENT... for a session that uses them all.
use_every_flag() {
    make_inputs
    $1 'hill init' koth --size=3 --max-age=9 --rounds=4 "${RULES[@]}"
    $1 'hill init' exact --permute --rules=nano
    $1 'hill challenge' koth hill --threads=1 --skip-bad
    $1 'hill show' koth --json --news=1
    $1 evolve "${RULES[@]}" "${INPUTS[@]}" "${LIMITS[@]}" "${SEARCH[@]}" --out=run --seeds=seed.red \
        --blueprints=mine.red --no-blueprints --challenge=koth --coevolve
    $1 evolve --rules=nano --hill=hill "${LIMITS[@]}" "${SEARCH[@]}" --out=scratch --from-scratch
    $1 resume run "${INPUTS[@]}" "${LIMITS[@]}" --seeds=hill --challenge=koth
    $1 tune mine.red "${RULES[@]}" "${INPUTS[@]}" "${LIMITS[@]}" "${SEARCH[@]}" --out=tuning \
        --output=tuned.red
    $1 resume tuning "${LIMITS[@]}" --output=tuned-more.red
    $1 status run --history --json --rows=2
    $1 status run --csv
    $1 status run --settings
    $1 export run --generation=1 --top=1 --name=N --author=A --rounds=2 --output=entry.red
    $1 report run --output=report.html
    $1 score seed.red "${RULES[@]}" --hill=hill --rounds=2 --seed=2 --threads=1 --skip-bad --json
    $1 score seed.red --rules=nano --hill=hill --permute
    $1 blueprint random "${RULES[@]}" --blueprints=mine.red --seed=1
    $1 import hill "${RULES[@]}" --to=imported
    $1 battle hill/*.red "${RULES[@]}" --rounds=2 --position=20 --brief --koth --sort \
        '--formula=(W*W-1)/S' --options=arguments --picture=round.svg
    $1 battle hill/*.red --rules=nano --fixed --trace
    $1 battle hill/*.red --rules=nano --permute
    $1 asm seed.red "${RULES[@]}"
}

# listed_flags COMMAND: its lines of flags.tsv, which are the command, the flag and its short form.
listed_flags() {
    # shellcheck disable=SC2086 # "hill init" is two words
    { redbreed $1 --help-all || redbreed $1 --help; } 2>/dev/null |
        sed -n "s/^  \(\(-.\), \)\{0,1\}\(--[a-z0-9-]*\).*/$1\t\3\t\2/p" |
        grep -v -- --help | sed 's/\t$//'
}

with_long_flags() {
    # shellcheck disable=SC2086
    exits 0 redbreed $1 "${@:2}"
    printf "$1\t%s\n" "${@%%=*}" >>used
}

with_short_flags() {
    local argument short arguments=()
    for argument in "${@:2}"; do
        short=$(awk -F '\t' -v command="$1" -v flag="${argument%%=*}" \
            '$1 == command && $2 == flag { print $3 }' "$RELEASED/flags.tsv")
        arguments+=("${short:-$argument}")
        [[ -z $short || $argument != *=* ]] || arguments+=("${argument#*=}")
    done
    # shellcheck disable=SC2086
    exits 0 redbreed $1 "${arguments[@]}"
}

# Each flag of the commands that take a settings file is also a key in it.
with_settings_keys() {
    local argument files=()
    case $1 in
    evolve | resume | tune)
        echo "[$1]" >keys.conf
        for argument in "${@:2}"; do
            case $argument in
            --config=*) ;;
            --*=*) echo "${argument#--}" >>keys.conf ;;
            --*) echo "${argument#--}=true" >>keys.conf ;;
            *) files+=("$argument") ;;
            esac
        done
        exits 0 redbreed "$1" --config keys.conf "${files[@]}"
        ;;
    hill*) with_long_flags "$@" ;;
    esac
}

test_help_lists_every_flag() {
    local command
    cut -f1 "$RELEASED/flags.tsv" | uniq | while read -r command; do
        listed_flags "$command"
    done | sed 'p; s/\t-.$//' >listed
    same "" "$(grep -vxFf listed "$RELEASED/flags.tsv")"
}

test_every_long_flag_is_accepted() {
    use_every_flag with_long_flags
    same "" "$(cut -f1,2 "$RELEASED/flags.tsv" | grep -vxFf used)"
}

test_every_short_flag_is_accepted() { use_every_flag with_short_flags; }
test_every_settings_key_is_accepted() { use_every_flag with_settings_keys; }

test_a_removed_setting_is_refused() {
    local setting
    for setting in "${REMOVED[@]}" strategy=halving; do
        exits 2 redbreed evolve "--$setting" --out run
        contains err "'${setting%=*}' has been removed"
        [[ $setting == *=* ]] || setting+='=true'
        exits 2 redbreed evolve --set "$setting" --out run
        contains err "'${setting%=*}' has been removed"
        echo "$setting" >old.conf
        exits 2 redbreed evolve --config old.conf --out run
        contains err "old.conf:1: '${setting%=*}' has been removed"
    done
    [[ ! -e run ]] || fail "a run was made"
}

test_every_preset_keeps_its_name() {
    local rules
    echo 'mov 0, 1' >imp.red
    for rules in nano tiny tinylp 94 94nop 94b 94m 88 lp 94x icws; do
        exits 0 redbreed asm --rules $rules imp.red
    done
}

# Prints "output key type" for all the JSON of a session.
json_keys() {
    make_hill
    redbreed evolve "${USUAL[@]}" --out run --threads 1 --generations 1 --holdout hill \
        --seeds hill/dwarf.red >&2
    redbreed resume run --threads 1 --generations 2 --seeds hill/paper.red >&2
    redbreed hill init koth --rules nano --size 2 >&2
    redbreed hill challenge koth --threads 1 hill >&2
    redbreed status run --json | keys_of | sed 's/^/status /'
    redbreed status run --history --json | keys_of | sed 's/^/history /'
    redbreed hill show koth --json | keys_of | sed 's/^/hill /'
    redbreed score --rules nano --hill hill --threads 1 --json hill/imp.red | keys_of |
        sed 's/^/score /'
    redbreed score --rules 94m -s 800 -c 100 -l 20 -d 20 --hill hill --threads 1 -r 2 --json \
        hill/imp.red | keys_of | sed 's/^/melee-score /'
}

test_every_json_key_keeps_its_type() {
    need_jq
    json_keys >printed
    same "" "$(grep -vxFf printed "$RELEASED/json-keys.txt")"
}

run_tests
