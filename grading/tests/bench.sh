#!/bin/bash
# make bench LAB=grading [STUDENTS=200] [CLASS_LAB="lab1 lab4"] [LARGE_CLASS=2000]
# Times a class in which no two sources are the same, and measures the grader's own memory on a large one.
set -eu
shopt -s inherit_errexit
. grading/tests/classes.sh
students=${STUDENTS:-200} large=${LARGE_CLASS:-2000}
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT

seconds() {
    local start=$EPOCHREALTIME
    "$@" >"$tmp/log" || { cat "$tmp/log" >&2 && return 1; }
    awk -v start="${start/,/.}" -v end="${EPOCHREALTIME/,/.}" 'BEGIN { printf "%.1f", end - start }'
}

time_class() {
    local lab=$1 file=matmul.c number alone whole
    [ "$lab" = lab1 ] || file=matmul.cu
    for number in $(seq "$students"); do
        mkdir -p "$tmp/$lab/$number"
        source_for "$lab" "$number" >"$tmp/$lab/$number/$file"
    done
    alone=$(seconds "$BUILD/bin/gemmlab" check "$lab" SRC="$tmp/$lab/1/$file" BACKEND=emu OUT="$tmp/alone")
    whole=$(seconds "$BUILD/bin/gemmlab-grade" grade LAB="$lab" BACKEND=emu SUBMISSIONS="$tmp/$lab" RESULTS="$tmp/$lab.out")
    echo "grading $lab: $students submissions in $whole s on $(nproc) cores" \
        "($(tail -n 1 "$tmp/log" | cut -d ' ' -f 2-)); one right answer alone, with no sandbox, takes $alone s"
}

# The kernel's high-water mark, read until the process ends: `time` would report the largest compiler.
peak_megabytes() {
    local peak=0 now
    "$@" >"$tmp/log" &
    while now=$(awk '/^VmHWM/ { print $2 }' "/proc/$!/status" 2>/dev/null) && [ -n "$now" ]; do
        peak=$now
        sleep 0.02
    done
    wait $! && echo $((peak / 1024))
}

# Verdicts stay on disk, so memory does not depend on how many sources differ. Few do, to save hours.
measure_memory() {
    local peak
    VARIETY=12 make_class "$tmp/large" moodle "$large"
    printf '%s\n' "writeup = 20" >>"$tmp/large/course.ini"
    peak=$(peak_megabytes "$BUILD/bin/gemmlab-grade" grade LAB=lab1 SPEED=off SUBMISSIONS="$tmp/large/download.zip" \
        ROSTER="$tmp/large/roster.csv" COURSE="$tmp/large/course.ini" RESULTS="$tmp/large.out")
    echo "grading memory: the grader peaks at $peak MB for $large students"
}

results=$(
    for lab in ${CLASS_LAB:-lab1 lab4}; do
        case $lab in
        lab1 | lab4) time_class "$lab" ;;
        *) echo "CLASS_LAB is lab1 or lab4" >&2 && exit 2 ;;
        esac
    done
    [ "$large" = 0 ] || measure_memory
)
echo "$results"
