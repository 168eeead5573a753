#!/bin/bash
# Cross-builds for aarch64, which takes the simulator's portable path, and checks under qemu-user that
# it plays and breeds as the native build does. Needs Debian's g++-aarch64-linux-gnu and qemu-user.
# The libraries are unpacked into BUILD, and not installed.
#
# Usage: aarch64.sh BUILD NATIVE-BUILD      after make -C NATIVE-BUILD all tests/bench/speed
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
native=$(realpath -e "${2:?name a folder to build in, and then the native build}")
mkdir -p "$1"
cd "$1"
sysroot=$PWD/sysroot
libraries=$sysroot/usr/lib/aarch64-linux-gnu:$sysroot/lib/aarch64-linux-gnu

if [[ ! -d $sysroot ]]; then
    mkdir -p apt/lists/partial apt/archives/partial
    : >apt/status
    apt=(apt-get -qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64 -oDebug::NoLocking=1
        -oDir::State::status="$PWD/apt/status" -oDir::State::Lists="$PWD/apt/lists" -oDir::Cache="$PWD/apt")
    "${apt[@]}" update || echo 'Some sources have no packages for aarch64.'
    # Of the development packages only their own files are needed, not the tools that they ask for.
    packages=(libglib2.0-dev libjson-glib-dev libsqlite3-dev libarchive-dev libxml2-dev libgmime-3.0-dev)
    (cd apt/archives && "${apt[@]}" download "${packages[@]}")
    mapfile -t needed < <(for package in apt/archives/*.deb; do dpkg-deb -f "$package" Depends; done |
        tr , '\n' | awk '$2 == "(=" && $1 ~ /^lib/ && $1 !~ /-(bin|dev)/ { print $1 }')
    "${apt[@]}" install -y --download-only --no-install-recommends "${needed[@]}"
    for package in apt/archives/*.deb; do dpkg-deb -x "$package" "$sysroot.new"; done
    mv "$sysroot.new" "$sysroot"
    rm -r apt
fi

# PCG's headers are the same for every processor.
cp -p /usr/include/pcg_*.hpp "$sysroot/usr/include"
includes=(usr/include usr/include/{glib-2.0,json-glib-1.0,libxml2,gmime-3.0} usr/lib/aarch64-linux-gnu/glib-2.0/include)
"$root/configure" --quiet --host=aarch64-linux-gnu --enable-werror --without-mpi --without-glpk --without-opencl \
    CFLAGS=-O1 CXXFLAGS=-O1 CPPFLAGS="${includes[*]/#/-idirafter $sysroot/} -idirafter /usr/include" \
    LDFLAGS="-L${libraries%:*} -Wl,-rpath-link,$libraries" GLIB_CFLAGS=' ' DEPS_CFLAGS=' ' GLIB_LIBS=-lglib-2.0 \
    DEPS_LIBS='-lgio-2.0 -lgobject-2.0 -ljson-glib-1.0 -lsqlite3 -larchive -lxml2 -lgmime-3.0'
make -s -j "$(nproc)" redbreed-main tests/mars/test-simulator tests/bench/speed >/dev/null

printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$@"\n' "$PWD/redbreed-main" >emulated
chmod +x emulated
export QEMU_LD_PREFIX=$sysroot REDBREED=$PWD/emulated REDBREED_DATA=$root/seeds
export XDG_CACHE_HOME=$PWD/work/cache
# shellcheck source=tests/support/runs.sh
source "$root/tests/support/runs.sh"

qemu-aarch64 tests/mars/test-simulator
bash "$root/tests/cli/signature.sh" | tee signature.tap
[[ $(grep -c '^ok' signature.tap) == $(sed -n 's/^1\.\.//p' signature.tap) ]]

# bench_signatures PROGRAM...: each row's rules, turns and signature.
bench_signatures() {
    local rules
    for rules in nano tiny 94nop 94m; do
        "$@" --redbreed "$native/redbreed" --source "$root" --percent 1 --only $rules |
            awk 'END { print $1, $2, $NF }' || return
    done
}
bench_signatures "$native/tests/bench/speed" >native.signatures
bench_signatures qemu-aarch64 tests/bench/speed | tee emulated.signatures
diff native.signatures emulated.signatures

# generations RUN: the history without the clock's column, and then every champion's file.
generations() {
    "$native/redbreed" status "$1" --history | cut -d, -f1,3-
    cat "$1"/champions/*.red
}

# same_generation N OPTION...: generation N is the same whether the run is bred natively, on aarch64,
# or is begun natively and resumed on aarch64.
same_generation() {
    local evolve=(evolve --seed 7 "${@:2}") run
    rm -rf native emulated moved
    "$native/redbreed" "${evolve[@]}" --generations "$1" --out native
    "$REDBREED" "${evolve[@]}" --generations "$1" --out emulated
    "$native/redbreed" "${evolve[@]}" --generations $(($1 / 2)) --out moved
    "$REDBREED" resume moved --generations "$1"
    for run in native emulated moved; do generations $run >$run.txt; done
    diff native.txt emulated.txt
    diff native.txt moved.txt
    echo "Generation $1 is the same for ${*:2}"
}

rm -rf work
mkdir work
cd work
make_hill
echo 'imp.red 3' >weights
same_generation 20 --rules nano --hill hill --no-blueprints "${SMALL[@]}"
same_generation 10 --rules nano --hill hill --no-blueprints "${SMALL[@]}" --weights weights \
    --ban div -R 40 -W 20 --warriors 3 --formula 60/S
same_generation 6 --task sum --population 8 --effort 100 --set chains=4 --set proof-cases=300
