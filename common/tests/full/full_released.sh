#!/usr/bin/env bash
# The slow proofs that the first release's kits and labs still work. Most take them whole from the git history.
. common/tests/e2e/released.sh

# unpack FOLDER [PATH]...
unpack() {
    git cat-file -e '05a8ae8^{commit}' 2>/dev/null || skip "needs the git history"
    mkdir -p "$1"
    git archive 05a8ae8 "${@:2}" | tar -xm -C "$1" # newer than any program that was built
}

test_the_kept_labs_are_the_released_ones() {
    unpack "$tmp" docs/example-lab labs/lab4-cuda-shared
    sed -i -E 's/(\.(name|folder) = "lab)4/\114/' "$tmp/labs/lab4-cuda-shared/lab.c"
    diff -r "$tmp/docs/example-lab" "$RELEASED/labs/lab10-transpose"
    diff -r "$tmp/labs/lab4-cuda-shared" "$RELEASED/labs/lab14-cuda-shared"
}

test_a_whole_old_kit_updates_itself() {
    unpack "$tmp/old"
    in_tree "$tmp/old" kit "DEST=$tmp/kit" LABS=lab4 "COURSE=$RELEASED/class/course.ini"
    expect_success
    cp -r "$RELEASED/kit/." "$tmp/kit"
    write_kit "$tmp/newer" LABS=lab4 "COURSE=$RELEASED/class/course.ini"
    in_tree "$tmp/kit" update "FROM=$tmp/newer"
    expect_success
    expect_updated "$tmp/kit"
}

test_a_kit_of_old_labs_builds_and_times() {
    local lab
    copy_tree "$tmp/tree"
    cp -r "$RELEASED"/labs/* "$tmp/tree/labs"
    for lab in 10 14; do echo "# Lab $lab" >"$tmp/tree/docs/lab$lab.md"; done
    in_tree "$tmp/tree" kit "DEST=$tmp/kit" "LABS=lab10 lab14"
    expect_success
    in_tree "$tmp/kit" lab14 "SRC=$SAMPLES/lab4/tiled.cu" BACKEND=emu
    expect_last '^lab14: 100/100'
    echo 'void transpose(int m, int n, const float *a, float *b) { for (int i = 0; i < m * n; i++) b[i % n * m + i / n] = a[i]; }' \
        >"$tmp/kit/labs/lab10-transpose/transpose.c"
    in_tree "$tmp/kit" lab10
    expect_success
    expect_timed 'x the speed of OpenBLAS'
}

# They use far more of the released headers than the two small labs do. Their samples are that release's too.
test_old_labs_6_8_and_9_work_in_place_of_todays() {
    local lab
    copy_tree "$tmp/tree"
    rm -r "$tmp/tree"/{labs,solutions}/lab[689]-* "$tmp/tree"/solutions/mistakes/lab[689]
    unpack "$tmp/tree" {labs,solutions}/{lab6-cublas-batched,lab8-mandelbrot,lab9-beamformer} solutions/mistakes/lab{6,8,9}
    for lab in lab6 lab8 lab9; do
        in_tree "$tmp/tree" $lab SOLUTION=model BACKEND=emu
        expect_no 'warning:'
        expect_last "^$lab: 100/100"
    done
    run env -C "$tmp/tree" BUILD=build bash common/tests/e2e/e2e_samples.sh 'lab[689]/'
    expect_success
}

run_tests "$@"
