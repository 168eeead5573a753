#!/bin/bash
# What is common to all commands: help, version, exit statuses, completion and the man page.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

commands() { redbreed --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'; }

help_to_full_disk() { redbreed --help >/dev/full; }

completions() {
    # shellcheck source=evolver/cli/completion.bash
    source "$TESTS_DIR/../evolver/cli/completion.bash"
    COMP_WORDS=("$REDBREED" "$@")
    COMP_CWORD=$#
    set +o pipefail
    _redbreed
    echo "${COMPREPLY[*]}"
}

test_every_command_has_help_with_an_example() {
    commands >names
    contains names evolve
    while read -r name; do
        exits 0 redbreed "$name" --help
        contains out Example
        contains out "redbreed $name"
        exits 2 redbreed "$name" --no-such-option
    done <names
}

test_evolve_lists_the_commonest_flags_first() {
    redbreed evolve --help | sed -n '/^Application Options:/,/^$/s/^  --\([a-z-]*\).*/\1/p' >flags
    same "rules hill holdout seeds time out only original threads gpu seed config" "$(xargs <flags)"
}

test_version_is_the_packages() {
    local version
    version=$(sed -n '1s/.*(\(.*\)).*/\1/p' "$TESTS_DIR/../debian/changelog")
    same "redbreed $version" "$(redbreed --version)"
}

test_data_dir_names_the_built_in_hills() {
    exits 0 redbreed score --hill "$(redbreed --data-dir)/hills/nano" --rules nano -r 2 \
        "$(redbreed --data-dir)/hills/nano/imp.red"
    same /elsewhere "$(REDBREED_DATA=/elsewhere redbreed --data-dir)"
}

test_unknown_command_is_bad_usage() {
    exits 2 redbreed evovle
    contains err "'evovle' is not a command"
    exits 2 redbreed
    contains err Usage
}

test_output_that_cannot_be_written_is_a_failure() {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    exits 1 help_to_full_disk
    contains err "cannot write"
}

test_completion_offers_commands_options_and_presets() {
    same "evolve export" "$(completions e)"
    same "--from-scratch" "$(completions evolve --from)"
    same "population=" "$(completions evolve --set popul)"
    same "effort=" "$(completions tune --set = effo)"
    same "challenge" "$(completions hill ch)"
    same "random" "$(completions blueprint r)"
    same "prior" "$(completions blueprint p)"
    exits 2 redbreed asm --rules none x.red
    for preset in $(completions asm --rules ''); do
        contains err "$preset"
    done
    same 16 "$(completions asm --rules '' | wc -w)"
}

test_man_page_has_every_command() {
    sh "$TESTS_DIR/../docs/manual.sh" "$REDBREED" "$TESTS_DIR/../docs/redbreed.1.in" >page
    for name in $(commands); do
        contains page ".SS $name"
    done
    contains page '\-\-from\-scratch'
    contains page '\fB\-\-news=N\fR'
    contains page 'EXIT STATUS'
}

run_tests
