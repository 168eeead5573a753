# shellcheck shell=bash
# What a release printed about its runs and hills. tests/data/runs/store-release.sh records it
# with these functions, and the tests record it again with the present program.

need_jq() { command -v jq >/dev/null || skip "jq is not installed"; }

# code_of RUN: assembles standard input under the run's rules, and prints the instructions alone.
# A task's core is not its preset's, so the assertion is dropped.
code_of() {
    sed 's/^;assert .*/;assert 1/' |
        "$REDBREED" asm --rules "$("$REDBREED" status "$1" --json | jq -r .rules)" - |
        grep -v '^Program \|^ *$'
}

# champions_code RUN GENERATION...: what `export` gives for each.
champions_code() {
    local generation
    for generation in "${@:2}"; do
        echo "generation $generation"
        "$REDBREED" export "$1" --generation "$generation" -r 2 2>/dev/null | code_of "$1"
    done
}

# crownings HISTORY.json: the generations in which a champion was crowned.
crownings() { jq '[.[].crowned] | unique | .[]' "$1"; }

# ancestry_of RUN: the report's steps from the champion back to its origin, as text.
ancestry_of() {
    "$REDBREED" report "$1" -o - 2>/dev/null | sed -n '/<section id="ancestry"/,/<\/section>/p' |
        grep '^<li' | sed 's/<[^>]*>/ /g; s/  */ /g; s/^ //; s/ $//'
}

# still_holds OLD.json NEW.json: NEW has each of OLD's values in the same place. It may have more.
still_holds() {
    local lost
    lost=$(jq -rn --slurpfile old "$1" --slurpfile new "$2" '
        $old[0] | paths as $path | getpath($path) as $was
        | ($new[0] | try getpath($path) catch "absent") as $is
        | select(if $was | type == "object" then $is | type != "object"
                 elif $was | type == "array" then ($is | type != "array") or
                     ($is | length) != ($was | length)
                 else $is != $was end)
        | "\($path | map(tostring) | join(".")) was \($was | tojson), and is \($is | tojson)"')
    [[ -z $lost ]] || fail "$(cut -c1-200 <<<"$lost")"
}

# keys_of: the place and type of each value in the JSON on standard input, as "champion.name string".
keys_of() {
    jq -r 'paths as $path | select($path[-1] | type == "string")
        | "\($path | map(strings) | join(".")) \(getpath($path) | type)"' | LC_ALL=C sort -u
}
