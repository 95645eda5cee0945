#!/usr/bin/env bash
# Runs CUnit programs and end-to-end scripts, one after another, and adds up their results.
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0 failed=0 skipped=0

for test in "$@"; do
    echo "== $test"
    started=$SECONDS
    case $test in
    *.sh) bash "$test" 2>&1 | tee "$log" ;;
    *) "$test" 2>&1 | tee "$log" ;;
    esac
    status=${PIPESTATUS[0]}
    read -r ok bad skip < <(awk '$1 == "ok" { ok++ } $1 == "FAIL" { bad++ } $1 == "skip" { skip++ }
        $1 == "tests" && NF == 6 { ok += $4; bad += $5 } END { print ok + 0, bad + 0, skip + 0 }' "$log")
    # A script that dies, or that runs no test, has failed too.
    if [ "$bad" -eq 0 ] && { [ "$status" -ne 0 ] || [ $((ok + skip)) -eq 0 ]; }; then
        echo "FAIL  $test: exit status $status after $ok tests"
        bad=1
    fi
    passed=$((passed + ok)) failed=$((failed + bad)) skipped=$((skipped + skip))
    echo "   ($((SECONDS - started)) s)"
done

echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" -eq 0 ]
