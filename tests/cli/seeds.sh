#!/bin/bash
# The built-in bodies and hills, as files that users and pMARS read.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

SEEDS=$TESTS_DIR/../seeds
declare -A PMARS_OPTIONS=(
    [nano]='-s 80 -c 800 -p 80 -l 5'
    [tiny]='-s 800 -c 8000 -p 800 -l 20'
    [tinylp]='-s 800 -c 8000 -p 8 -l 50'
    [94nop]='-s 8000'
    [88]='-8'
    [lp]='-p 8 -l 200'
    [94x]='-s 55440 -c 500000 -p 10000 -l 200'
    [icws]='-8 -s 8192 -c 100000 -l 300'
)

bodies() { redbreed blueprint list --rules "$1" | awk '$1 == "body" { print $2 }'; }

# agrees_with_pmars RULES FILE
agrees_with_pmars() {
    local options
    read -ra options <<<"${PMARS_OPTIONS[$1]}"
    exits 0 pmars -r 0 "${options[@]}" "$2"
    [[ ! -s err ]] || fail "pMARS warns of $2 under $1: $(cat err)"
    redbreed asm --rules "$1" "$2" | cmp - out || fail "$2 differs from pMARS under $1"
}

test_every_preset_has_bodies() {
    local rules
    for rules in "${!PMARS_OPTIONS[@]}" 94 94b 94m; do
        (($(bodies "$rules" | wc -l) >= 4)) || fail "$rules has fewer than four bodies"
    done
}

test_every_body_fits_a_preset_and_is_in_the_readme() {
    local rules file name
    for rules in nano tiny 94nop lp; do bodies "$rules"; done >fitting
    while read -r file; do
        name=$(basename "$file" .red)
        grep -qx -- "$name" fitting || fail "$name fits no preset"
        contains "$SEEDS/README.md" "\`$name\`"
    done < <(grep -l '^;@blueprint body ' "$SEEDS"/blueprints/*.red)
}

test_pmars_assembles_each_body_without_warning() {
    need_pmars
    local rules name
    for rules in "${!PMARS_OPTIONS[@]}"; do
        for name in $(bodies "$rules"); do
            agrees_with_pmars "$rules" "$SEEDS/blueprints/$name.red"
        done
    done
}

test_a_long_path_does_not_upset_the_comparison() {
    need_pmars
    local folder files=("$SEEDS"/hills/tiny/*.red)
    printf -v folder '%0200d' 0
    mkdir "$folder"
    cp "${files[0]}" "$folder/warrior.red"
    agrees_with_pmars tiny "$folder/warrior.red"
}

test_hills_hold_complete_and_different_entries() {
    local rules file header files
    for rules in nano tiny 94nop; do
        files=("$SEEDS/hills/$rules"/*.red)
        ((${#files[@]} >= 20)) || fail "the $rules hill has only ${#files[@]} warriors"
        for file in "${files[@]}"; do
            same ";redcode-$rules" "$(head -n 1 "$file")"
            for header in name author strategy assert; do
                contains "$file" ";$header "
            done
            exits 0 redbreed asm --rules "$rules" "$file"
            [[ ! -s err ]] || fail "$file draws a warning: $(cat err)"
            grep -v '^Program ' out | cksum
        done >codes
        same "${#files[@]}" "$(sort -u codes | wc -l)"
    done
}

test_pmars_assembles_each_hill_member_without_warning() {
    need_pmars
    local rules file
    for rules in nano tiny 94nop; do
        for file in "$SEEDS/hills/$rules"/*.red; do
            agrees_with_pmars "$rules" "$file"
        done
    done
}

run_tests
