#!/usr/bin/env bash
# Runs CUnit programs and end-to-end scripts, AT_ONCE of them at a time, and adds up their results.
# A script that times code says so in the line below, and runs first, by itself.
ALONE='# It needs the machine to itself.'
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# run_one TEST [NAME...] prints its whole output when it ends, and leaves its three counts in a file.
run_one() {
    local log=$logs/${1//\//_}${2:+.again} status=0 ok bad skip
    case $1 in
    *.sh) bash "$@" >"$log" 2>&1 || status=$? ;;
    *) "$1" >"$log" 2>&1 || status=$? ;;
    esac
    read -r ok bad skip < <(awk '$1 == "ok" { ok++ } $1 == "FAIL" { bad++ } $1 == "skip" { skip++ }
        $1 == "tests" && NF == 6 { ok += $4; bad += $5 } END { print ok + 0, bad + 0, skip + 0 }' "$log")
    # A script that dies, or that runs no test, has failed too.
    if [ "$bad" -eq 0 ] && { [ "$status" -ne 0 ] || [ $((ok + skip)) -eq 0 ]; }; then
        echo "FAIL  $1: exit status $status after $ok tests" >>"$log"
        bad=1
    fi
    echo "$ok $bad $skip" >"$log.counts"
    flock "$logs" sh -c 'echo "== $1" && cat "$2"' sh "$1 ($SECONDS s)" "$log"
}

# A test that timed nothing beside the others has checked too little, so its second result replaces its skip.
run_again_if_noisy() {
    local log=$logs/${1//\//_} names
    names=($(sed -n 's/^skip  \([^ ]*\): the machine was too noisy.*/\1/p' "$log"))
    [ ${#names[@]} -gt 0 ] || return 0
    echo "0 0 -${#names[@]}" >>"$log.counts"
    run_one "$1" "${names[@]}"
}

export logs
export -f run_one
together=()
for test in "$@"; do
    if grep -qsxF "$ALONE" "$test"; then run_one "$test"; else together+=("$test"); fi
done
printf '%s\n' "${together[@]}" | grep . | xargs -r -d '\n' -n 1 -P "${AT_ONCE:-3}" bash -c 'run_one "$1"' run || exit
for test in "${together[@]}"; do run_again_if_noisy "$test"; done
awk '{ ok += $1; bad += $2; skip += $3 }
    END { printf "%d passed, %d failed, %d skipped\n", ok, bad, skip; exit bad > 0 }' "$logs"/*.counts
