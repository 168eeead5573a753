#!/bin/sh
# Generates ./configure. Run it once after cloning; a release tarball does not need it.
set -eu
cd "$(dirname "$0")"
autoreconf --install
