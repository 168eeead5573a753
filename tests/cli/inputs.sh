#!/bin/bash
# Inputs as people really have them: the kinds in tests/data/cases/input, and their variations.
# shellcheck disable=SC2016 # the backticks are Markdown's
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

copy_cases() { cp -r "$TESTS_DIR"/data/cases/input/. . && chmod -R u+w .; }
# warrior TAG ASSERTION NUMBER
warrior() { printf ';redcode%s\n;name W%s\n;assert %s\njmp 0, %s\n' "$1" "$3" "$2" "$3"; }
taken() { sed -n 's/^took [^:]*: \(.* by .*\), \([0-9]*\) instruction.*/\1=\2/p' out | paste -sd '|'; }

# For each case in index.tsv: its exit status, then texts that its output or its files must hold.
answers() {
    cat <<'END'
rules_assert-a|0|Rules: tiny (|Ferrule
listing_name-a|0|Copper Moth by Test Author, 3 instructions|;name Copper Moth
listing_pin-a|0|Shared Note by Test Author, 2 instructions|PIN	77
dup_nameless-a|0|Grey Moth by Test Author|moth.rc: Unknown is a duplicate|;strategy a small clear
comment_backslash-a|0|(length 2)|comment on line 5 ends in a backslash, so it swallows line 6
placeholder-a|0|Varying:|from 10 to 70
assert_advice-a|3|ROUNDS is 0 in asm, whatever the rules
no_comma-a|3|:2:20: error: the comma between the two operands is missing
reserved_label-a|3|:4:1: error: 'ORG' is a reserved word and cannot be a label
pmars_flags-a|8|Results: 2 0 2
stream_input-a|0|One by Anonymous scores 12|Two by Anonymous scores 0|Results: 4 0 0
option_file-a|0|Pebble by Test Author|Score 1
html_page-a|0|Salt & Pepper by Test Author, 3 instructions|mov.i >5, {-9
fenced-a|0|6 instructions|shot  dat.f #0, #0
bad_alternative|0|warning: alternative 2|bad_alternative.red:9:
impossible_mark|0|impossible_mark.red:5: the mark allows no value
END
}

test_every_case_gives_its_answer() {
    copy_cases
    local name command answer text count=0
    while IFS=$'\t' read -r name command _; do
        IFS='|' read -ra answer < <(answers | grep "^$name|") || fail "no answer for $name"
        rm -rf OUT
        exits "${answer[1]}" eval "$command" </dev/null
        cat out err >all
        [[ ! -d OUT ]] || find OUT -name '*.red' -exec cat {} + >>all
        for text in "${answer[@]:2}"; do
            contains all "$text"
        done
        count=$((count + 1))
    done < <(tail -n +2 index.tsv)
    same 16 $count
}

# guesses RULES OPTION...
guesses() {
    exits 0 redbreed score --threads 1 -r 2 --skip-bad --hill hill "${@:2}" duck.red
    contains err "Rules: $1 ("
}

test_assertions_overrule_headers_by_a_vote() {
    mkdir hill
    echo 'jmp 0' >duck.red
    warrior -94 'CORESIZE == 800' 1 >hill/1.red
    warrior -x 1 2 >hill/2.red
    guesses tiny
    warrior -94 'CORESIZE == 800 && MAXPROCESSES == 8' 3 >hill/3.red
    guesses tinylp
    # A stray warrior does not change a hill, nor do assertions change rules that the user gives.
    for i in 2 3 4; do warrior -94 1 $i >hill/$i.red; done
    guesses 94
    rm hill/[234].red
    guesses custom -s 800
    warrior -94 'MAXPROCESSES == 8' 1 >hill/1.red
    guesses lp
    printf ';redcode-nano\nfor 0\n;assert CORESIZE == 800\nrof\njmp 0\n' >hill/1.red
    guesses nano
}

test_published_folders_choose_their_rules() {
    need_shared
    echo 'jmp 0' >duck.red
    local rules
    for rules in tiny nano; do
        exits 0 redbreed score --threads 1 -r 2 --hill "$REDBREED_SHARED/warriors/corpus/$rules" duck.red
        contains err "Rules: $rules ("
    done
}

test_the_output_of_a_battle_gives_back_its_warriors() {
    copy_cases
    redbreed battle -F 2000 pebble.red sitter.red >battle.txt
    exits 0 redbreed import --to d battle.txt
    same 'Pebble by Test Author=4|Sitter by Test Author=1' "$(taken)"
    lacks out prose
    redbreed asm d/pebble.red | cmp - <(redbreed asm pebble.red)
    redbreed asm listing_name-a.rc | cmp - listing_name-a.rc
    sed /JMP/d listing_name-a.rc >cut.rc
    exits 0 redbreed import --to d cut.rc
    contains out 'title says 3 instructions, but it has 2'
    # A listing in the notes below a source is not a second warrior.
    cat dup_nameless-a/moth.red listing_name-a.rc >noted.red
    exits 0 redbreed import --to d noted.red
    same 'Grey Moth by Test Author=2' "$(taken)"
    # Nor are titles in an article's table of results.
    { head -n 1 listing_name-a.rc && printf 'won it, as one may well see.\nadd 3\n' && cat pebble.red; } >results.txt
    exits 0 redbreed score --threads 1 -r 2 --hill results.txt pebble.red
}

test_the_copy_that_tells_most_is_kept() {
    copy_cases
    redbreed asm dup_nameless-a/moth.red >listing.txt
    exits 0 redbreed import --to d dup_nameless-a/moth.rc listing.txt dup_nameless-a/moth.red
    same 'Grey Moth by Test Author=2' "$(taken)"
    contains d/grey-moth.red 'gate    equ -9'
}

test_web_pages() {
    cat >page <<'END'
<!DOCTYPE html><html><head><title>mov 0, 1</title>
<meta charset="iso-8859-1"><script>if (a<b) { end(); }</script></head>
<body><p>The loop is this:</p><pre>add #4, 3</pre>
<pre class=code>;redcode-94
;name Bare <b>Modes</b>
;author Ren&eacute; <rene@example.org>
a mov 0, <b
  jmp a
b dat >1, <a
</pre><p>And another one.</p>
<div>;name Breaks<br>spl&nbsp;0<br/>
mov 0, 1<br>end</div>
<!-- jmp 0
--><pre>;name Faulty
jmp nowhere</pre></body></html>
END
    exits 0 redbreed import --to d page
    same 'Bare Modes by René <rene@example.org>=3|Breaks by Anonymous=2' "$(taken)"
    contains d/bare-modes.red 'a mov 0, <b'
    contains out 'left page:3: beside whole warriors'
    contains out "page:15:5: error: 'nowhere'"
    printf '<pre>\n;redcode\n;name <i>Raw</i>\njmp 0\nend\n' >source.red
    exits 0 redbreed import --to d source.red
    same '<i>Raw</i> by Anonymous=1' "$(taken)"
    { printf '<font>%.0s' {1..300} && cat page; } >deep.html
    exits 3 redbreed import --to d deep.html
    contains err 'save the page as text'
}

test_fenced_code() {
    copy_cases
    redbreed asm fenced-a.md >listing
    contains listing '(length 6)'
    { cat fenced-a.md && printf '```\nspl 0\njmp -1\n```\nOr not.\n'; } >two.md
    exits 0 redbreed import --to d two.md
    same 'Unknown by Anonymous=6|Unknown by Anonymous=2' "$(taken)"
    sed 's/^```/~~~/' fenced-a.md | redbreed asm - | cmp - listing
    { cat two.md && echo '```' && cat pebble.red && printf '```\nThe end of it.\n'; } >named.md
    exits 0 redbreed import --to e named.md
    same 'Pebble by Test Author=4' "$(taken)"
    printf ';name Whole\nspl 0\nfor 0\n```\nrof\njmp -1\n' >comment.red
    exits 0 redbreed import --to e comment.red
    same 'Whole by Anonymous=2' "$(taken)"
    printf 'jmp nowhere\nfor 0\n```\njmp 0\n```\nrof\n' >faulty.red
    exits 3 redbreed asm faulty.red
    contains err "'nowhere' is not defined"
}

test_errors_blame_the_right_word() {
    local source cause
    while IFS='|' read -r source cause; do
        echo "$source" >bad.red
        exits 3 redbreed asm bad.red
        contains err "$cause"
    done <<'END'
mov.i -1 -1|comma between the two operands is missing
add 4 (3)|comma between the two operands is missing
mov 1 - 1|MOV needs two operands
end: jmp 0|'end' is a reserved word and cannot be a label
top sub add.ab #1, 2|'sub' is a reserved word and cannot be a label
pin equ 4|'pin' is a reserved word and cannot be a label
spl 0, &lt;20|how a web page spells '<'
jmp end|'end' is a reserved word and cannot stand here
;assert WARRIORS > 2|WARRIORS is 1 here
;assert VERSION >= 96|VERSION is 92
;assert 0|false under any rules
;assert CORESIZE == 80|with --rules
END
}

test_a_swallowed_line_is_named_beside_the_score() {
    copy_cases
    exits 0 redbreed score --threads 1 -r 2 --hill comment_backslash-a.red pebble.red
    contains err 'backslash swallows line 6'
    contains out 'Bracketed (comment_backslash-a.red), see the note'
    contains out 'Note: comment_backslash-a.red lost code to a comment that ends in a backslash, first on line 6'
    exits 0 redbreed score --threads 1 -r 2 --json --hill comment_backslash-a.red pebble.red
    contains out '"swallowed_line":6'
    printf '%s\n' "; \\" 'dat 1' ';redcode' ';assert 1' "; /\\" '; \/' "jmp \\" 0 end "; \\" 'dat 2' >harmless.red
    exits 0 redbreed asm harmless.red
    same '' "$(cat err)"
}

test_links_within_an_archive_are_followed() {
    mkdir -p hill/more
    warrior -94 1 1 >hill/a.red
    ln hill/a.red hill/hard.red
    ln -s ../hard.red hill/more/soft.red
    ln -s loop.red hill/loop.red
    tar -cf hill.tar ./hill
    exits 0 redbreed score --threads 1 -r 2 --hill hill.tar hill/a.red
    contains out 'W1 (a.red)'
    same 2 "$(grep -c '\(hard\|soft\).red: warning: this is the same warrior' err)"
    contains err 'loop.red: warning: left out of the hill'
}

test_queries_exit_as_pmars_does() {
    copy_cases
    printf ';assert 1\npin 0\ndat 0\n' >pinned.red
    local query status
    while read -r query status; do
        exits "$status" redbreed battle -bo -r 4 -F 2000 -Q "$query" pinned.red sitter.red
        [[ ! -x ${REDBREED_PMARS:-} ]] ||
            exits "$status" pmars -bo -r 4 -F 2000 -Q "$query" pinned.red sitter.red
    done < <(printf '%s\n' '1 12' '2 0' '3 255' '101 2' '102 1' '1000 92' '1002 152' '1003 4' '2000 2')
}

test_battle_says_what_it_ignores() {
    copy_cases
    exits 0 redbreed battle -b -e -V pebble.red sitter.red
    contains err '-e is ignored'
    contains err '-V is ignored'
}

test_an_option_file_sets_the_rules_of_any_command() {
    copy_cases
    same "$(redbreed score --threads 1 -r 50 --rules tiny --hill sitter.red pebble.red)" \
        "$(redbreed score --threads 1 -r 50 -@ option_file-a.opt --hill sitter.red pebble.red)"
    printf ';assert CORESIZE == 800 && MAXCYCLES == 9 && MAXPROCESSES == 8000\njmp 0\n' >picky.red
    echo '-b -s 800 -r 100 -c 8000' >more.opt
    exits 0 redbreed asm -c 9 -@ more.opt picky.red
    contains err "not '-b -r 100'"
    exits 3 redbreed asm -@ missing.opt picky.red
    contains err 'cannot read missing.opt'
}

test_partial_rules_for_evolve_are_pointed_out() {
    local quick=(--threads 1 --seed 1 --generations 1 --from-scratch --population 4)
    exits 0 redbreed evolve "${quick[@]}" -s 8192 -p 64 --out partial
    contains err 'core 8192, 800 cycles, 64 processes, length 5'
    contains err '--rules 94'
    redbreed export partial >entry.red
    same ';redcode-94' "$(head -n 1 entry.red)"
    exits 0 redbreed evolve "${quick[@]}" --rules nano -p 64 --out named
    lacks err '--rules 94'
}

run_tests
