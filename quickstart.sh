#!/bin/sh
# From a fresh clone to a first champion, or to the test results.
set -eu

usage() {
    cat <<'USAGE'
Usage: ./quickstart.sh [check | build] [CONFIGURE-OPTION...]

Installs missing packages (on Debian and Ubuntu) and builds in build/, or in $REDBREED_BUILD.
Then it breeds a nano warrior for a minute; with `check` it runs the tests instead, and with
`build` it stops.
USAGE
}

PACKAGES="build-essential autoconf automake pkg-config libglib2.0-dev libjson-glib-dev
libsqlite3-dev libarchive-dev libxml2-dev libgmime-3.0-dev libpcg-cpp-dev libglpk-dev opencl-c-headers"
TEST_PACKAGES="jq sqlite3 zip"

install_missing() {
    missing=
    for package in "$@"; do
        # shellcheck disable=SC2016 # dpkg-query expands it
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing missing packages:$missing"
    as_root=
    if [ "$(id -u)" != 0 ]; then
        as_root=sudo
        command -v sudo >/dev/null || {
            echo "That needs root. As root, run: apt-get install$missing" >&2
            exit 1
        }
    fi
    $as_root apt-get update -qq
    # shellcheck disable=SC2086 # a list of words
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        $missing >/dev/null
}

list_needs() {
    cat >&2 <<'NEEDS'
Something that redbreed needs is missing. Install these, with their development files:
  a C and a C++ compiler, make, autoconf, automake, pkg-config,
  GLib 2.68 or later, JSON-GLib, SQLite, libarchive, libxml2, GMime 3,
  and PCG's C++ headers (pcg-cpp).
The tests also use bash, jq, zip and the sqlite3 shell.
Open MPI, GLPK and OpenCL's headers are optional.
NEEDS
    exit 1
}

goal=breed
case ${1:-} in
check | build) goal=$1 && shift ;;
-h | --help) usage && exit ;;
"" | -* | *=*) ;;
*) usage >&2 && exit 2 ;;
esac

cd "$(dirname "$0")"
source=$PWD
build=${REDBREED_BUILD:-build}

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    [ "$goal" != check ] || PACKAGES="$PACKAGES $TEST_PACKAGES"
    # shellcheck disable=SC2086 # a list of words
    install_missing $PACKAGES
fi

echo "Building in $build/"
[ -x configure ] || ./autogen.sh || list_needs
mkdir -p "$build"
if [ $# -gt 0 ] || [ ! -f "$build/Makefile" ]; then
    # A relative path keeps the source tree's place out of the program.
    [ "$(cd "$build/.." && pwd)" != "$source" ] || source=..
    (cd "$build" && "$source/configure" --quiet "$@") || list_needs
fi
jobs=$(getconf _NPROCESSORS_ONLN)
make -s -C "$build" -j "$jobs"

case $goal in
check) make -s -C "$build" -j "$jobs" check VERBOSE=1 ;;
breed)
    "$build/redbreed" evolve --time 1m
    echo "To use redbreed from this shell: export PATH=\"$(cd "$build" && pwd):\$PATH\""
    ;;
esac
