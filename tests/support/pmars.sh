#!/bin/bash
# Runs $REDBREED_PMARS. It copies a file's name into a fixed buffer, and one of about 95 characters
# overwrites its settings, so a file with a long name is passed as a descriptor.
arguments=()
for argument; do
    if ((${#argument} > 64)) && [[ -f $argument ]]; then
        exec {descriptor}<"$argument"
        argument=/dev/fd/$descriptor
    fi
    arguments+=("$argument")
done
exec "$REDBREED_PMARS" "${arguments[@]}"
