#!/bin/bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/publish.sh
source "$TESTS_DIR/support/publish.sh"

HOSTILE='<img src=x onerror="alert(1)">'

breed_with_hostile_names() {
    sparring_partners partners
    stone partners/hostile.red "$HOSTILE" "</small><script>alert(2)</script>" 20
    stone holdout.red "--> &amp; </svg>" $'Jos\xe9' 28
    breed run 4 --rules nano --holdout holdout.red --seeds partners/hostile.red
}

test_the_page_stands_alone_and_names_stay_text() {
    breed_with_hostile_names
    exits 0 redbreed report run
    contains err run/report.html
    contains run/report.html "&lt;img src=x onerror=&quot;alert(1)&quot;&gt;"
    contains run/report.html "José"
    local text
    for text in "<img" "<script" "<link" "href=" "url(" "@import" "://"; do
        lacks run/report.html "$text"
    done
    exits 0 redbreed report run -o -
    cmp out run/report.html
    exits 3 redbreed report partners
}

test_a_run_of_one_generation_gives_only_real_numbers() {
    breed run 1 --rules nano --from-scratch
    exits 0 redbreed report run -o page.html
    contains page.html 'class="line champion"'
    lacks page.html 'class="line holdout"'
    same 0 "$(grep -c '[^a-zA-Z]\(nan\|inf\)[^a-z]' page.html)"
}

test_chromium_finds_the_plots_and_no_errors() {
    local width
    need_chromium
    breed_with_hostile_names
    exits 0 redbreed report run -o page.html
    # The page forbids scripts, so the measuring is done in a copy that does not.
    grep -v Content-Security-Policy page.html | cat - "$TESTS_DIR/data/publish/probe.html" >probed.html
    printf '<iframe src="%s" width="%s" height="800"></iframe>\n' \
        page.html 1200 probed.html 1200 probed.html 340 >frames.html
    browse frames.html
    grep CONSOLE err >console || fail "Chromium logged nothing: $(cat err)"
    for width in 1200 340; do
        contains console "probe $width lines=4 battles=true results=6 elites=true operators=true \
ancestry=true source=true name=true foreign=0 overflow=false"
    done
    same "" "$(grep -v '"probe ' console)"
}

test_long_names_do_not_make_the_page_scroll_sideways() {
    need_chromium
    local long
    long=$(printf 'W%.0s' {1..120})
    sparring_partners partners
    stone partners/long.red "$long" "$long" 20
    breed "$long" 2 --rules nano --seeds partners/long.red --no-blueprints
    exits 0 redbreed report "$long" "$long" -o page.html
    grep -v Content-Security-Policy page.html | cat - "$TESTS_DIR/data/publish/probe.html" >probed.html
    printf '<iframe src="probed.html" width="%s" height="800"></iframe>\n' 1200 340 >frames.html
    browse frames.html
    same 2 "$(grep -c 'CONSOLE.*overflow=false' err)"
}

test_the_page_gives_the_gain_the_classes_and_the_elites_sources() {
    breed run 12 --rules nano --from-scratch --hill "$(redbreed --data-dir)/hills/nano" --effort 1000 \
        --set judge-share=1
    exits 0 redbreed report run -o page.html
    local gain
    gain=$(redbreed status run --history | awk -F, '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == "champion") column = i }
        NR == 2 { first = $column }
        END { printf "%+.1f", $column - first }')
    contains page.html "<dt>Added by the run</dt><dd><b>$gain</b>from "
    contains page.html "<li><span>clear <small>"
    same "$(grep -o '<td class="elite' page.html | wc -l)" \
        "$(sed -n '/Their sources/,$p' page.html | grep -c ';redcode')"
}

test_sampled_scores_against_opponents_have_margins() {
    breed run 1 --rules 94nop -c 2000
    exits 0 redbreed report run -o page.html
    same 7 "$(grep -c '<b>[0-9.]*<small> ± [1-9]' page.html)"
}

test_two_runs_share_one_plot() {
    breed one 3 --rules nano
    breed '<two>' 6 --rules nano --from-scratch
    breed other 1 --rules tiny
    exits 0 redbreed report one '<two>' -o page.html
    contains page.html "Champion of &lt;two&gt;"
    contains page.html "Two runs on the same hill"
    # The shorter run ends two fifths of the way along.
    grep -qE 'class="line champion".*H800V[0-9]+"' page.html || fail "the first run's line is wrong"
    grep -qE 'class="line rival".*H2000V[0-9]+"' page.html || fail "the second run's line is wrong"
    exits 0 redbreed report one other -o page.html
    contains page.html "different rules or hills"
    exits 3 redbreed report one partners
}

test_a_run_keeps_its_report_up_to_date() {
    breed run 3 --rules nano --report-every 1h
    contains run/report.html "<dt>Generations</dt><dd><b>3</b>"
    exits 0 redbreed resume run --generations 5
    contains run/report.html "<dt>Generations</dt><dd><b>5</b>"
    rm run/report.html
    mkdir run/report.html
    exits 0 redbreed resume run --generations 6
    contains err "warning: the report is not up to date"
}

run_tests
