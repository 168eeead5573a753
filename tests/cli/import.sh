#!/bin/bash
# The import command, and the reader that it shares with --hill, --holdout and --seeds.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
CASES=$TESTS_DIR/data/cases
PROSE=$TESTS_DIR/data/prose

# warrior NAME NUMBER [TAG]
warrior() { printf ';redcode%s\n;name %s\n;author Me\n;assert 1\njmp 0, %s\n' "${3--94}" "$1" "$2"; }
files() { (cd "$1" && find . ! -type d | cut -c3- | LC_ALL=C sort | xargs); }
lengths() { sed -n 's/^took [^:]*: \(.*\) by .*, \([0-9]*\) instruction.*/\1=\2/p' out | xargs; }
opponents() { redbreed score -r 2 --json "$@" "$CASES/sim_idle.red" | grep -o '"file"' | tail -n +2 | wc -l; }

test_an_article_yields_its_warriors_and_not_its_examples() {
    exits 0 redbreed import --to d "$PROSE/article.txt"
    same "Pacer=4 Quoted=3 Small=2" "$(lengths)"
    contains d/pacer.red "stride  equ     2364"
    contains d/pacer.red "article.txt:6"
    lacks d/pacer.red closely
    lacks d/quoted.red "> "
    lacks d/small.red "That is"
    contains out "under --rules nano"
}

test_given_rules_take_only_what_they_allow() {
    exits 0 redbreed import --rules 94 --to d "$PROSE/article.txt"
    same "pacer.red quoted.red" "$(files d)"
    contains out "article.txt:36:9: error: the assertion"
}

test_warriors_are_told_apart_without_redcode_lines() {
    printf ';name A\nmov 0, 1\n\n;author Me\n;name B\njmp 0\ndat 1\nend\n;name C\nspl 0\n' >named.txt
    printf 'org 1\ndat 2\ndat 3\nend\ndat 4\nend\n' >plain.rc
    printf 'From: me@example.org\nSubject: hi\n\ndat 5\ndat 6\ndat 7\n\n-- \nMe, myself.\n' >mail.red
    exits 0 redbreed import --to d named.txt plain.rc mail.red
    same "A=1 B=2 C=1 Unknown=2 Unknown=1 Unknown=3" "$(lengths)"
    contains out "B by Me"
    contains out "A by Anonymous"
    same "a.red b.red c.red mail.red plain-2.red plain.red" "$(files d)"
}

test_a_faulty_warrior_is_not_cut_short_to_a_sound_one() {
    local line
    for line in 'mvo 0, 1' 'mvo here, there' 'mov.q 0, 1' 'jmp nowhere' $'the tail of a comment.\ndat 0'; do
        { warrior Broken 1 && echo && echo "$line"; } >post.txt
        exits 3 redbreed import --to d post.txt
        contains out "post.txt:7:"
    done
    [[ ! -e d ]] || fail "an empty folder was made"
}

test_every_form_gives_the_same_clean_code() {
    local file
    iconv -f UTF-8 -t UTF-16 "$CASES/form_crlf.red" >form_wide.red
    for file in "$CASES"/form_*.red form_wide.red; do
        rm -rf d
        exits 0 redbreed import --to d "$file"
        redbreed asm d/*.red | tail -n +2 | cmp - <(tail -n +2 "$CASES/form_crlf.lst")
        iconv -f UTF-8 -t UTF-8 d/*.red >/dev/null
        same 0 "$(LC_ALL=C grep -c $'[\r\032]\\|^>\\|.\\{251\\}' d/*.red)"
        if [[ -x ${REDBREED_PMARS:-} ]]; then
            pmars -r 0 d/*.red | cmp - <(redbreed asm d/*.red)
        fi
    done
}

test_duplicates_go_by_code_and_a_second_import_changes_nothing() {
    warrior One 1 >a.red
    warrior Other 8001 >b.red
    warrior One 2 >c.red
    exits 0 redbreed import --to d a.red b.red c.red
    contains out "left b.red: Other is a duplicate of d/one.red"
    exits 0 redbreed import --to d .
    contains out "0 taken, 5 left as duplicates"
    same "one-2.red one.red" "$(files d)"
}

test_what_is_in_the_folder_is_never_overwritten() {
    mkdir d
    echo "my notes" >d/one.red
    ln -s ../outside d/one-2.red
    warrior One 1 >a.red
    exits 0 redbreed import --to d a.red
    same "my notes" "$(cat d/one.red)"
    [[ -f d/one-3.red && ! -e outside ]] || fail "wrote $(files .)"
}

test_names_choose_no_path() {
    mkdir -p deep/er
    warrior $'../../\033[2Jup\a' 77 >a.red
    warrior .. 78 >b.red
    exits 0 redbreed import --to deep/er/d "$PROSE/escape.zip" a.red b.red
    same "er/d/2jup.red er/d/absolute.red er/d/back.red er/d/deep.red er/d/up.red er/d/warrior.red" \
        "$(files deep)"
    lacks out $'\033'
    lacks deep/er/d/2jup.red $'\033'
}

test_archives_are_read_in_the_order_of_their_names() {
    mkdir in
    warrior B 2 >in/b.RED
    warrior A 1 >in/a.txt
    { echo ";name C" | gzip && echo "jmp 0, 3" | gzip; } >in/c.red.gz
    ln -s /etc/passwd in/link.red
    tar -czf all.tar.gz in/link.red in/c.red.gz in/b.RED in/a.txt
    exits 0 redbreed import --to d all.tar.gz
    same "A=1 B=1 C=1" "$(lengths)"
    contains out "link.red: it is a link"
    same 3 "$(opponents --hill all.tar.gz)"
}

test_damaged_and_oversized_archives_are_refused() {
    tar -czf - -C "$CASES" . | dd of=cut.tar.gz bs=1 count=3000 2>/dev/null || true
    exits 3 redbreed import --to d cut.tar.gz
    contains err "cut.tar.gz: error: cannot unpack it"
    warrior Altered 1 | gzip >altered.gz
    printf XXXX | dd of=altered.gz bs=1 seek=$(($(wc -c <altered.gz) - 8)) conv=notrunc 2>/dev/null
    exits 3 redbreed import --to d altered.gz
    contains err "it is damaged"
    warrior Deep 1 | gzip | gzip | gzip | gzip >deep.gz
    exits 3 redbreed import --to d deep.gz
    contains err "nest deeper"
    head -c 140M /dev/zero | gzip -1 >bomb.tar.gz
    exits 3 redbreed import --rules 94 --to d bomb.tar.gz
    contains err "more than the limit of 128 MiB"
}

test_bad_paths_stop_before_anything_is_written() {
    warrior One 1 >a.red
    exits 3 redbreed import --to d a.red missing.zip
    contains err "cannot read missing.zip"
    [[ ! -e d ]] || fail "the folder was made"
    exits 2 redbreed import a.red
    exits 1 redbreed import --to a.red/d a.red
    contains err "cannot write a.red/d"
}

test_a_hill_passes_over_bystanders_but_not_a_bad_warrior() {
    mkdir -p hill/more
    warrior A 1 >hill/a.red
    warrior Twin 1 >hill/more/twin.rc
    warrior Example 2 | tee hill/README hill/notes.md hill/a.red~ hill/.hidden.red >hill/report.html
    printf '\0\0\0\1Bud1\0' | tee hill/.DS_Store hill/Thumbs.db >hill/hill.sqlite-journal
    echo "Free for any use, to the end of time." >hill/LICENSE.txt
    ln -s .. hill/more/loop
    same 2 "$(opponents --hill hill)"
    for text in "" "this is not Redcode at all!" "mov 0, nowhere"; do
        echo "$text" >hill/bad.red
        exits 3 redbreed score --hill hill hill/a.red
        contains err "hill/bad.red:1"
        contains err --skip-bad
    done
    same 2 "$(opponents --hill hill --skip-bad 2>err)"
    contains err "hill/bad.red: warning: left out of the hill"
    mkdir empty
    exits 3 redbreed score --hill empty hill/a.red
    contains err "empty holds no warriors for the hill"
}

# guesses RULES FILE...
guesses() {
    exits 0 redbreed import --to "$(mktemp -d -p .)" "${@:2}"
    contains err "Rules: $1 ("
}

test_rules_are_those_that_the_redcode_lines_agree_on() {
    warrior A 1 -nano >nano.red
    warrior B 1 -tiny >tiny.red
    warrior C 1 "" >old.red
    { warrior D 1 "" && echo "mov.i }0, 1"; } >modern.red
    echo "jmp 0" >plain.red
    guesses nano nano.red plain.red modern.red
    guesses 94 nano.red tiny.red
    guesses 88 old.red
    guesses 94 old.red modern.red
    guesses 94 <(cat nano.red)
}

run_tests
