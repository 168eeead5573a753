#!/bin/bash
# Builds pMARS 0.9.4 with read and write limits, from the source package of Debian 13, as FILE. The
# system's apt settings are left alone.
#
# Usage: build-later-pmars.sh FILE
set -euo pipefail
program=$(realpath -m "${1:?name the program to make}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial "${program%/*}"
# shellcheck disable=SC2016 # apt-get expands it
archive=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
echo "deb-src $archive trixie main" >sources.list
apt=(apt-get -qq -oDir::Etc::SourceList="$work/sources.list" -oDir::Etc::SourceParts=/dev/null
    -oDir::State::Lists="$work/lists" -oDir::Cache="$work")
"${apt[@]}" update
"${apt[@]}" source pmars
cd pmars-0.9.4/src
cc -w -O2 -fcommon -DEXT94 -DSERVER -DPERMUTATE -DRWLIMIT -o "$program" \
    {pmars,asm,eval,disasm,cdb,sim,pos,clparse,global,token,str_eng}.c
