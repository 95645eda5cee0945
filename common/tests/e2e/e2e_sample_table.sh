#!/usr/bin/env bash
# The sample test itself: every patch applies, and each column of expected.tsv can fail.
. common/tests/e2e/lib.sh

test_every_patch_applies() {
    local patch
    for patch in solutions/mistakes/*/*.patch; do
        patch=${patch#solutions/mistakes/}
        [ -s "$(sample "${patch%.patch}")" ] || fail "$patch gives no sample"
    done
}

# A tree with one lab, whose judge prints the sample, then its own settings, then the sample's last line again.
make_tree() {
    mkdir -p "$tmp"/{build/bin,solutions/mistakes/lab-heat}
    ln -s "$PWD/common" "$tmp"
    cp solutions/mistakes/sample.sh "$tmp/solutions/mistakes"
    cd "$tmp"
    printf '%s\n' '#!/bin/sh' 'file=${3#SRC=}' 'cat "$file" && echo "NVCC=$NVCC $*" && tail -n 1 "$file"' \
        '! grep -q error: "$file"' >build/bin/gemmlab
    chmod +x build/bin/gemmlab
    printf '%s\n' 'a.c:3: warning: lost [leak]' 'warning: uneven [imbalance]' 'lab-heat: 90/100' >solutions/mistakes/lab-heat/slow.c
    printf '%s\n' 'a.c:7: error: it died [crash]' 'lab-heat: 20/100' >solutions/mistakes/lab-heat/wrong.c
}

# try_row ROW, with ; for its tabs.
try_row() {
    printf 'file\n%s\n' "${1//;/$'\t'}" >solutions/mistakes/lab-heat/expected.tsv
    BUILD=build run bash common/tests/e2e/e2e_samples.sh "lab-heat/${1%%;*}"
}

test_rows_that_hold_pass() {
    local row
    make_tree
    for row in 'slow.c;ok;-;leak,imbalance;90' 'slow.c;-;-;-;85-95' 'wrong.c;any' 'wrong.c;timeout|crash;6,7;-;20' \
        'wrong.c;crash;-;-;-;NVCC=other MAX_THREADS=1 needs=sh;NVCC=other check lab-heat && /out MAX_THREADS=1'; do
        try_row "$row"
        expect_success
        expect '^ok +lab-heat/'
    done
    try_row 'wrong.c;ok;-;-;-;needs=no-such-tool'
    expect '^skip .*no no-such-tool'
}

test_each_column_can_fail() {
    local case
    make_tree
    for case in 'wrong.c;ok/a false alarm' 'slow.c;any;-;-;90/no error' 'wrong.c;named/not named' \
        'wrong.c;timeout/expected \[timeout\]' 'wrong.c;crash;70/expected line 70' 'wrong.c;crash;-;leak/the warning \[leak\]' \
        'slow.c;ok;-;leak/false warning \[imbalance\]' 'slow.c;ok/false warning \[leak\]' 'slow.c;-/90 points, not 0-50' \
        'wrong.c;crash;-;-;21/20 points, not 21' 'wrong.c;crash;-;-;0-19/not 0-19' \
        'wrong.c;crash;-;-;-;-;it died && it lived/the words "it lived"' 'gone.c;-/exit status 2'; do
        try_row "${case%/*}"
        expect_failure
        expect "^FAIL .*${case#*/}"
    done
    BUILD=build run bash common/tests/e2e/e2e_samples.sh
    expect '^FAIL +lab-heat/slow.c: .*unlisted'
    BUILD=build run bash common/tests/e2e/e2e_samples.sh lab99/
    expect_failure
}

test_a_patch_that_no_longer_applies_fails() {
    make_tree
    printf '%s\n' 'title' '/* a reason */' 'lab-heat: 100/100' >model.c
    solutions/mistakes/sample.sh diff model.c solutions/mistakes/lab-heat/wrong.c >solutions/mistakes/lab-heat/near.c.patch
    sed -i 's/a reason/another reason/' model.c
    try_row 'near.c;crash;7;-;20'
    expect_success
    sed -i 's/100\//99\//' model.c
    try_row 'near.c;crash;7;-;20'
    expect_failure
    expect 'near.c.patch no longer applies'
}

test_a_noisy_run_is_a_skip_and_hides_no_failure() {
    printf '%s\n' '. common/tests/e2e/lib.sh' 'test_quiet() { run echo fast; expect_timed fast; }' \
        'test_slow() { run echo slow; expect_timed fast; }' 'test_noisy() { run echo too noisy; expect_timed fast; }' \
        'test_both() { run echo too noisy; expect_timed fast; expect right; }' 'run_tests' >"$tmp/tests.sh"
    run bash "$tmp/tests.sh"
    expect '^ok +test_quiet'
    expect '^FAIL +test_slow'
    expect '^skip +test_noisy'
    expect '^FAIL +test_both'
}

test_a_test_that_was_too_noisy_runs_again_and_can_fail() {
    printf '%s\n' '. common/tests/e2e/lib.sh' 'test_other() { run true; expect_success; }' \
        "test_timed() { run echo \$(mkdir '$tmp/once' && echo too noisy); expect_timed fast; }" 'run_tests "$@"' >"$tmp/tests.sh"
    run bash common/tests/run.sh "$tmp/tests.sh"
    expect_failure
    expect_last '^1 passed, 1 failed, 0 skipped$'
}

run_tests "$@"
