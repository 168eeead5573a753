#!/bin/bash
# Checks the layout of the sources under ROOT, and prints each fault:
#   - includes point down the list of folders below;
#   - no modules (name.c with name.h) include each other in a circle;
#   - no type is defined twice. Private types may share a name: those without the prefix Evo or
#     Mars in a .c file, or in the headers from which mars/ builds its variants of one loop.
#
# Usage: layout.sh ROOT
set -euo pipefail
export LC_ALL=C
cd "${1:?name the root of the sources}"

FOLDERS='cli run sweep report viewer hill ranking storage synthesis search genetics exec
    evaluation export rewrite tuning recipe blueprint analysis task collection base mars'
mapfile -t sources < <(find evolver mars -name '*.[ch]' -o -name '*.cc' -o -name '*.def' | sort)

# Prints "FILE LINE INCLUDED-FILE".
includes() {
    awk -F '"' '/^ *# *include *"/ && $2 != "config.h" { print FILENAME, FNR, $2 }' "${sources[@]}"
}

upward_includes() {
    { printf '%s\n' "${sources[@]}" && includes; } | awk -v folders="${FOLDERS//$'\n'/ }" '
        function folder(path,    parts) {
            split(path, parts, "/")
            return parts[1] == "evolver" ? parts[2] : parts[1]
        }
        BEGIN { for (i = split(folders, names, " "); i > 0; i--) depth[names[i]] = i }
        NF == 1 {
            known[$1] = 1
            if (!(folder($1) in depth) && !reported[folder($1)]++) {
                print $1 ": the list in layout.sh lacks the folder " folder($1)
            }
            next
        }
        !($3 in known) { print $1 ":" $2 ": includes " $3 ", which is no path from the root"; next }
        folder($1) in depth && folder($3) in depth && depth[folder($3)] < depth[folder($1)] {
            print $1 ":" $2 ": includes " $3 ", which is above it"
        }'
}

circles() {
    includes | awk '{ sub(/\.[a-z]+$/, "", $1); sub(/\.[a-z]+$/, "", $3); print $1, $3 }' |
        { tsort 2>&1 >/dev/null || true; } |
        awk '/loop:$/ { printf "%sa circle of includes:", (NR > 1 ? "\n" : ""); next }
            { printf " %s", $NF }
            END { if (NR) print "" }' | sort -u
}

# It relies on clang-format, which puts the first and last line of a definition at the margin.
repeated_types() {
    awk '
        function define(name) {
            if (place[name, FILENAME]++) return
            files[name] = files[name] " " FILENAME
            count[name]++
            if (name ~ /^(Evo|Mars)/ || FILENAME ~ /^evolver.*\.h$/) shared[name] = 1
        }
        function last_name(text) {
            sub(/(\[.*| __attribute__.*)?;.*/, "", text)
            sub(/.*[^A-Za-z0-9_]/, "", text)
            return text
        }
        /^(typedef )?(struct|union|enum) [A-Za-z0-9_]+ [{]/ { define($1 == "typedef" ? $3 : $2) }
        /^typedef .*[{]( *\/\*.*)?$/ { in_typedef = 1; next }
        /^}/ { if (in_typedef) define(last_name($0)); in_typedef = 0; next }
        /^typedef (struct|union) [A-Za-z0-9_]+ [A-Za-z0-9_]+;/ && index($4, $3 ";") == 1 { next }
        /^typedef / && match($0, /\(\*[A-Za-z0-9_]+\)/) {
            define(substr($0, RSTART + 2, RLENGTH - 3))
            next
        }
        /^typedef .*;/ { define(last_name($0)) }
        END {
            for (name in shared) if (count[name] > 1) print name " is defined in" files[name]
        }' "${sources[@]}" | sort
}

faults=$(upward_includes && circles && repeated_types)
[[ -z $faults ]] || { echo "$faults" && exit 1; }
