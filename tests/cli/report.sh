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

find_chromium() {
    local name
    for name in "${REDBREED_CHROMIUM:-}" chromium chromium-browser google-chrome; do
        if command -v -- "$name"; then return; fi
    done
    return 1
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
    local chromium width flags=()
    chromium=$(find_chromium) || skip "no Chromium on PATH or in REDBREED_CHROMIUM"
    breed_with_hostile_names
    exits 0 redbreed report run -o page.html
    # The page forbids scripts, so the measuring is done in a copy that does not.
    grep -v Content-Security-Policy page.html | cat - "$TESTS_DIR/data/publish/probe.html" >probed.html
    printf '<iframe src="%s" width="%s" height="800"></iframe>\n' \
        page.html 1200 probed.html 1200 probed.html 340 >frames.html
    [[ $EUID != 0 ]] || flags+=(--no-sandbox)
    exits 0 "$chromium" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$PWD/profile" "${flags[@]}" --enable-logging=stderr --dump-dom \
        "file://$PWD/frames.html"
    grep CONSOLE err >console || fail "Chromium logged nothing: $(cat err)"
    for width in 1200 340; do
        contains console "probe $width lines=4 battles=true results=6 elites=true operators=true \
ancestry=true source=true name=true foreign=0 overflow=false"
    done
    same "" "$(grep -v '"probe ' console)"
}

run_tests
