#!/bin/sh
# Runs the build that its arguments give. The doctor needs a C compiler too, so that one fault is named here.
messages=$("$@" 2>&1)
status=$?
if [ $status -ne 0 ]; then
    compiler=${CC:-cc}
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    printf '#include <stdio.h>\nint main(void) { return puts("") < 0; }\n' >"$scratch/tiny.c"
    if ! said=$($compiler "$scratch/tiny.c" -o "$scratch/tiny" 2>&1); then
        printf '%s\n' "The C compiler, $compiler, cannot build even a tiny program: $(echo "$said" | head -n 1)" \
            "Cure: ${CC:+unset CC, or }run \`make setup\`. On a cluster, load gcc's module: \`module avail gcc\`." \
            "This says nothing about your code."
        exit $status
    fi
fi
[ -z "$messages" ] || printf '%s\n' "$messages"
exit $status
