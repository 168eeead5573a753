# shellcheck shell=bash
# The harness of the command-line tests. A script sources this file, defines functions named
# test_*, and ends with run_tests. Each runs under `set -e` in an empty folder of its own.
# REDBREED_ONLY keeps to those whose names begin with it.

# shellcheck disable=SC2034 # for the scripts
TESTS_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
: "${REDBREED:?set REDBREED to the program under test}"
readonly SKIPPED=77

redbreed() { "$REDBREED" "$@"; }
pmars() { bash "$TESTS_DIR/support/pmars.sh" "$@"; }

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit $SKIPPED
}

need_pmars() { [[ -x ${REDBREED_PMARS:-} ]] || skip "REDBREED_PMARS does not name pMARS"; }
need_shared() {
    [[ -d ${REDBREED_SHARED:-}/warriors ]] || skip "REDBREED_SHARED does not name the published warriors"
}

# same EXPECTED ACTUAL
same() { [[ $1 == "$2" ]] || fail "expected '$1', got '$2'"; }

# contains FILE TEXT
contains() { grep -qaF -- "$2" "$1" || fail "no '$2' in $1: $(head -c 2000 "$1")"; }

# lacks FILE TEXT
lacks() { if [[ ! -f $1 ]] || grep -qaF -- "$2" "$1"; then fail "$1 is missing or holds '$2'"; fi; }

# exits STATUS COMMAND...: leaves the command's output in the files `out` and `err`.
exits() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [[ $status == "$expected" ]] || fail "$* exited $status, not $expected: $(head -c 2000 err)"
}

run_tests() {
    local names name number=0 scratch status
    mapfile -t names < <(compgen -A function "${REDBREED_ONLY:-test_}")
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        number=$((number + 1))
        scratch=$(mktemp -d)
        mkdir "$scratch/work"
        (
            set -Eeuo pipefail
            # Otherwise a command that fails without a message ends the test without one.
            trap 'echo "${BASH_SOURCE[0]}:$LINENO: status $? from $BASH_COMMAND" >&9' ERR
            cd "$scratch/work"
            export XDG_CACHE_HOME=$scratch/cache
            "$name"
        ) >"$scratch/log" 2>&1 9>&1 </dev/null
        status=$?
        case $status in
        0) echo "ok $number $name" ;;
        "$SKIPPED") echo "ok $number $name # SKIP $(tail -n 1 "$scratch/log")" ;;
        *) echo "not ok $number $name" && sed 's/^/# /' "$scratch/log" ;;
        esac
        chmod -R u+rwx "$scratch"
        rm -rf "$scratch"
    done
}
