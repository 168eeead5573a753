#!/bin/sh
# Writes the man page: manual.sh PROGRAM TEMPLATE. The commands' sections are their --help.
set -eu
export LC_ALL=C
program=$1

as_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./' -e 's/OPTION?/OPTION.../'
}

sed -e '/^@COMMANDS@$/,$d' -e "s/@VERSION@/$("$program" --version)/" "$2"
for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    help=$("$program" "$command" --help-all 2>/dev/null || "$program" "$command" --help)
    printf '.SS %s\n.nf\n' "$command"
    printf '%s\n' "$help" | sed '/^Help Options:/,/^$/d' | as_roff
    printf '.fi\n'
done
sed '1,/^@COMMANDS@$/d' "$2"
