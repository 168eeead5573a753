#!/bin/bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"

# state_after TURNS TRACE FILE...: the core and the queues as viewer-probe.html logs them, worked out
# from battle's trace and the warriors' listings.
state_after() {
    local file
    for file in "${@:3}"; do
        echo next
        redbreed asm --rules "$rules" "$file" | sed -n '4,$p' | cut -c8- | grep . |
            tr '[:upper:]' '[:lower:]' | sed -E 's/([$#@<>*{}]) +/\1/g; s/ +/ /g; s/ $//'
    done >listings
    awk -v turns="$1" -v size="$core_size" '
        FILENAME == "listings" { if ($0 == "next") count++; else code[count, lines[count]++] = $0; next }
        /^Warrior / { for (i = 0; i < lines[$2]; i++) core[($4 + i) % size] = code[$2, i] }
        $1 !~ /^[0-9]+$/ { next }
        ++turn > turns { if (!($2 in queue)) queue[$2] = $3 "@" $4; next }
        {
            sub(/  dies$/, "")
            for (i = split($0, changes, /  \[/); i > 1; i--) {
                split(changes[i], change, /\] /)
                core[change[1]] = change[2]
            }
        }
        END {
            for (i = 1; i <= count; i++) printf "%s%s", (i > 1 ? "," : ""), (i in queue ? queue[i] : "0@")
            for (i = 0; i < size; i++) if (i in core && core[i] != "dat.f $0, $0") printf ";%d %s", i, core[i]
            print ""
        }' listings "$2"
}

# drive PAGE [PROBE]: leaves what the probe logs in the file `console`.
drive() {
    # The page allows only its own script, so the probe runs in a copy without that policy.
    grep -v Content-Security-Policy "$1" | cat - "${2:-$TESTS_DIR/data/publish/viewer-probe.html}" >probed.html
    echo '<iframe src="probed.html" width="340" height="800"></iframe>' >frame.html
    browse frame.html --virtual-time-budget=60000
    sed -n 's/.*CONSOLE[^"]*"\(.*\)", source: .*/\1/p' err >console
    same "" "$(grep -vE '^(page|paint|state) ' console)"
}

# agrees RULES CORE-SIZE POSITION CYCLES FILE...
agrees() {
    local rules=$1 core_size=$2 step turns shown expected count=0
    local round=(--rules "$1" -F "$3" -c "$4" "${@:5}")
    exits 0 redbreed watch -o page.html "${round[@]}"
    redbreed battle -b --trace "${round[@]}" >trace
    drive page.html
    while read -r _ step turns shown; do
        expected=$(state_after "$turns" trace "${@:5}")
        # The trace does not say how many processes are left at the end.
        [[ $step != end ]] || shown=${shown#*;} expected=${expected#*;}
        [[ $shown == "$expected" ]] ||
            fail "$step, turn $turns: $(diff <(tr ';' '\n' <<<"$shown") <(tr ';' '\n' <<<"$expected"))"
        count=$((count + 1))
    done < <(grep '^state ' console)
    same 6 $count
    contains console "state stepped 7 "
    contains console "state end $(grep -cE '^ *[0-9]+ +[0-9]+ +[0-9]+ ' trace) "
}

# use SCRIPT WATCH-ARGUMENT...: runs the script in that page, where `say` logs what it shows.
use() {
    exits 0 redbreed watch -o page.html "${@:2}"
    cat >probe.html <<END
<script>
const say = step => console.log(['page', step, 'turn', byId('scrubber').value, 'cell', byId('address').value,
                                 byId('search').textContent].join(' '));
const click = selector => document.querySelector(selector).click();
const press = (key, shiftKey) => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, shiftKey, bubbles: true}));
(function wait() { if (byId('viewer').hidden) setTimeout(wait, 20); else { $1 } })();
</script>
END
    drive page.html probe.html
}

build() { redbreed blueprint build --rules "$1" "$2" >"$2.red"; }

test_a_nano_round_is_shown_as_the_simulator_played_it() {
    need_chromium
    warrior mine.red '</script><img src=x>' Ann "top add #4, bomb ; <img src=y> & <!-- on" \
        "mov bomb, @bomb" "jmp top" "bomb dat #0, #0"
    warrior idle.red Idle Bob "jmp 0"
    agrees nano 80 41 800 mine.red idle.red
    contains console "page labels=top,bomb foreign=0 overflow=false name=</script><img src=x> "
    contains console "top add #4, bomb ; <img src=y> & <!-- on"
    # The first warrior's colour where it has run, and that of an untouched cell.
    contains console "paint 76/194/255,27/33/45"
    # Its ADD writes cell 3 in turns 1 and 7.
    contains console "state second-write 7 "
    contains console "state stepped-back 378 "
}

test_papers_and_scanners_are_shown_as_the_simulator_played_them() {
    need_chromium
    build tiny silk-imp
    build tiny cmp-scanner
    agrees tiny 800 333 8000 silk-imp.red cmp-scanner.red
}

test_a_melee_on_a_large_core_is_shown_as_the_simulator_played_it() {
    need_chromium
    build 94nop paper-stone
    build 94nop vampire
    warrior brief.red Brief Bob "div.f 2, 1" "jmp -1"
    agrees 94nop 8000 1234 3000 paper-stone.red brief.red vampire.red
}

test_the_bomb_of_the_last_turn_is_found() {
    need_chromium
    warrior walker.red Walker Ann "jmp 1" "jmp 1" "jmp 1" "jmp 0"
    warrior sniper.red Sniper Bob "nop <-37" "jmp 1" "mov 2, -39" "jmp 0"
    use "press('End'); say('end'); click('#back'); press('W', true); say('key');
        click('#last-write'); say('button'); click('#last-write'); say('first');
        click('#last'); click('#last-execution'); say('execution');
        click('#first'); click('.why'); say('why');
        byId('cycle').value = 2; byId('cycle').dispatchEvent(new Event('change')); say('cycle');" \
        --rules nano -F 40 walker.red sniper.red
    same "page end turn 7 cell 3 
page key turn 6 cell 3 Cell 3 has just been written by Sniper, from cell 42.
page button turn 2 cell 3 Cell 3 has just been written by Sniper, from cell 40.
page first turn 2 cell 3 Cell 3 is not written any earlier.
page execution turn 7 cell 3 Cell 3 has just been executed by Walker.
page why turn 6 cell 3 The last process of Walker dies at cell 3 in cycle 4. Sniper has just written that cell, from cell 42.
page cycle turn 4 cell 3 " "$(cat console)"
}

test_a_melee_lists_every_warrior_and_explains_each_death() {
    need_chromium
    local position
    # Astray's second process jumps into empty core once Nudger has changed its jump.
    warrior astray.red Astray Ann "spl 5" "jmp 1" "jmp 1" "jmp 1" "jmp 0" "jmp 1" "dat 0"
    warrior suicide.red Suicide Cy "mov 2, 1" "jmp 0"
    warrior runner.red Runner Di "nop 0"
    warrior idle.red Idle Ed "jmp 0"
    local files=(astray.red idle.red suicide.red runner.red idle.red idle.red idle.red)
    position=$(redbreed battle -b -F 4000 --trace-cycles 1 "${files[@]}" | sed -n 's/^Warrior 2 at \(.*\):.*/\1/p')
    warrior nudger.red Nudger Bob "add.a #20, 4-$position" "jmp 0"
    files[1]=nudger.red
    use "document.querySelectorAll('.why').forEach(button => { button.click(); say('why'); });
        const list = byId('warriors');
        console.log('page hidden', list.scrollHeight - list.clientHeight, list.children.length);" \
        -c 50 -F 4000 "${files[@]}"
    contains console "cell 4 The last process of Astray dies at cell 24 in cycle 8. Nudger has just written cell 4, which"
    contains console "in cycle 2. It has itself just written that cell"
    grep -q "Runner dies at cell [0-9]* in cycle 2, coming from cell [0-9]*. No enemy" console || fail "$(cat console)"
    contains console "page hidden 0 7"
}

test_a_round_that_the_second_warrior_starts_can_be_traced() {
    # Whoever starts kills the other.
    warrior a.red A Ann "mov 2, 40" "jmp 0"
    warrior b.red B Bob "mov 2, 40" "jmp 0"
    exits 0 redbreed battle --rules nano -b -F 40 --starter 2 --trace a.red b.red
    contains out "Warrior 2 at 40: B"
    contains out "Alive after cycle 1: 2"
    contains out "Results: 0 1 0"
    # Later rounds go on in turn. With a distance of 40 there is only one position.
    exits 0 redbreed battle --rules nano -b -d 40 -r 3 --starter 2 a.red b.red
    contains out "Results: 1 2 0"
    # A trace numbers the warriors as they were given, whoever starts.
    local position
    for position in 5 6 7 8; do
        exits 0 redbreed battle --rules nano -b -P -F $position --trace-cycles 1 a.red b.red
        contains out "Warrior 1 at 0: A"
    done
    exits 2 redbreed battle --rules nano --starter 3 a.red b.red
    exits 2 redbreed battle --rules nano -P --starter 2 a.red b.red
    contains err "leave out --starter"
}

test_the_pages_own_policy_lets_it_run() {
    need_chromium
    build 94x silk
    exits 0 redbreed watch --rules 94x -c 2000 -o page.html silk.red silk.red
    browse page.html --virtual-time-budget=60000
    contains out "of 2000, turn 0"
    lacks err CONSOLE
    lacks page.html "://"
}

test_a_tie_of_papers_on_core_8000_is_under_3_megabytes() {
    build 94nop silk-clear
    build 94nop silk-bomber
    exits 0 redbreed watch --rules 94nop --find tie -o page.html silk-clear.red silk-bomber.red
    contains page.html "A tie after 80000 cycles"
    (($(wc -c <page.html) < 3000000)) || fail "$(wc -c <page.html) bytes"
}

test_a_found_round_has_the_result_and_can_be_replayed() {
    stone four.red Four Ann 4
    stone twelve.red Twelve Ann 12
    local result outcome place
    for result in "win:Four wins" "loss:Twelve wins" "tie:A tie"; do
        outcome=${result#*:}
        exits 0 redbreed watch --rules nano --find "${result%:*}" --nth 2 -o found.html four.red twelve.red
        contains found.html "$outcome"
        read -ra place < <(sed -n 's/^Found a [a-z]* at \(.*\)\.$/\1/p' err)
        exits 0 redbreed watch --rules nano "${place[@]}" -o placed.html four.red twelve.red
        cmp found.html placed.html
    done
    warrior idle.red Idle Bob "jmp 0"
    exits 1 redbreed watch --rules nano --find win -o none.html idle.red idle.red
    contains err "found no win in all 142 rounds: the first warrior won 0, lost 0 and tied 142"
    [[ ! -e none.html ]] || fail "a page was written"
}

test_a_later_round_of_a_match_has_the_earlier_rounds_pspace() {
    warrior third.red Third Ann "ldp.ab #1, count" "add.ab #1, count" "stp.b count, #1" \
        "count seq.ab #3, #0" "jmp 0"
    warrior idle.red Idle Bob "jmp 0"
    exits 0 redbreed watch --rules 94 -c 100 --find loss -o page.html third.red idle.red
    contains err "round 3 of a match"
    contains page.html "Idle wins in cycle 5."
}

test_the_reports_commands_replay_its_pictures() {
    mkdir partners
    stone partners/four.red Four Ann 4
    warrior partners/idle.red Idle Bob "jmp 0"
    breed "my run" 2 --rules nano
    exits 0 redbreed report "my run" -o report.html
    local command
    grep -A9999 '<h3>A win' report.html >after
    command=$(grep -om1 '<code>redbreed watch[^<]*' after | sed "s/^<code>//; s/&apos;/'/g; s/&#39;/'/g")
    eval "$command" 2>err
    grep -qE 'Redbreed [0-9a-f]+ wins' round.html || fail "$command shows no win"
}

test_bad_requests_are_explained() {
    stone four.red Four Ann 4
    sparring_partners partners
    refused() { exits "$1" redbreed watch --rules nano "${@:3}" && contains err "$2"; }
    refused 2 "give -o FILE.html" four.red four.red
    refused 2 "ends in .html" -o four.red partners/imp.red
    refused 2 "win, loss or tie, not 'lose'" --find lose -o a.html four.red four.red
    refused 2 "leave out -F" --find win -F 9 -o a.html four.red four.red
    refused 2 "give a second warrior" --find win -o a.html four.red
    refused 2 "-F" -F 2 -o a.html four.red four.red
    refused 2 "give -c 2000000 or less" -c 1000000000 -o a.html four.red four.red
    refused 2 "need --run" --opponents 1 -o a.html four.red
    refused 3 "holds 4 warriors" -o a.html four.red partners
    refused 3 missing.red -o a.html four.red missing.red
}

test_a_trace_keeps_to_cycles_a_warrior_and_cells() {
    stone four.red Four Ann 4
    warrior imp.red Imp Bob "mov 0, 1"
    turns() { redbreed battle --rules nano -b -F 40 -c 45 "$@" four.red imp.red | awk '$1 ~ /^[0-9]+$/ { print $1 ":" $2 }' | xargs; }
    same "2:1 2:2 3:1 3:2" "$(turns --trace-cycles 2-3)"
    same "44:2 45:2" "$(turns --trace-cycles 44- --trace-warrior 2)"
    same "2:1" "$(turns --trace-cycles -9 --trace-cells 7)"
    same "39:2 40:2 41:2" "$(turns --trace-warrior 2 --trace-cells 79-0)"
    exits 2 redbreed battle --rules nano --trace-cells 80 four.red imp.red
    contains err "up to 79"
    exits 2 redbreed battle --rules nano --trace-cycles 9-2 four.red imp.red
    exits 2 redbreed battle --rules nano --trace-warrior 3 four.red imp.red
}

run_tests
