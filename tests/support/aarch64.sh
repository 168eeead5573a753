#!/bin/bash
# Cross-builds for aarch64, which takes the simulator's portable path, and runs under qemu-user the
# tests that hold it to the reference and to the signatures of runs. Needs Debian's
# g++-aarch64-linux-gnu and qemu-user. The libraries are unpacked into BUILD, and not installed.
#
# Usage: aarch64.sh BUILD
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "${1:?name a folder to build in}"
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
    packages=(libglib2.0-dev libjson-glib-dev libsqlite3-dev libarchive-dev libxml2-dev)
    (cd apt/archives && "${apt[@]}" download "${packages[@]}")
    mapfile -t needed < <(for package in apt/archives/*.deb; do dpkg-deb -f "$package" Depends; done |
        tr , '\n' | awk '$2 == "(=" && $1 ~ /^lib/ && $1 !~ /-(bin|dev)/ { print $1 }')
    "${apt[@]}" install -y --download-only --no-install-recommends "${needed[@]}"
    for package in apt/archives/*.deb; do dpkg-deb -x "$package" "$sysroot.new"; done
    mv "$sysroot.new" "$sysroot"
fi

# PCG's headers are the same for every processor.
cp /usr/include/pcg_*.hpp "$sysroot/usr/include"
includes=(usr/include usr/include/{glib-2.0,json-glib-1.0,libxml2} usr/lib/aarch64-linux-gnu/glib-2.0/include)
"$root/configure" --quiet --host=aarch64-linux-gnu --enable-werror --without-mpi --without-glpk \
    CFLAGS=-O1 CXXFLAGS=-O1 CPPFLAGS="${includes[*]/#/-idirafter $sysroot/} -idirafter /usr/include" \
    LDFLAGS="-L${libraries%:*} -Wl,-rpath-link,$libraries" GLIB_CFLAGS=' ' DEPS_CFLAGS=' ' GLIB_LIBS=-lglib-2.0 \
    DEPS_LIBS='-lgio-2.0 -lgobject-2.0 -ljson-glib-1.0 -lsqlite3 -larchive -lxml2'
make -s -j "$(nproc)" redbreed-main tests/mars/test-simulator

printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$@"\n' "$PWD/redbreed-main" >emulated
chmod +x emulated
export QEMU_LD_PREFIX=$sysroot REDBREED=$PWD/emulated REDBREED_DATA=$root/seeds
qemu-aarch64 tests/mars/test-simulator
bash "$root/tests/cli/signature.sh" | tee signature.tap
! grep '^not ok' signature.tap && grep -q '^ok' signature.tap
