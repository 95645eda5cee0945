#!/usr/bin/env bash
# Labs 6 to 9 at length, with no GPU: every task of the handouts, rarer mistakes, clang, nvcc and the grader.
. common/tests/applications.sh

# tasks LAB FILE...: step N does not hold in the Nth file, and holds in the next.
tasks() {
    local lab=$1 step=1
    for ((; $# > 2; step++)); do
        NVCC=none check "$lab" "$2" STEP=$step
        expect_last "step $step does not hold yet"
        NVCC=none check "$lab" "$3" STEP=$step
        expect_success
        expect_last "step $step holds"
        shift
    done
}

# named LAB SCRIPT PATTERN: that edit of the model answer gets that finding.
named() {
    NVCC=none edited "$1" "$2"
    expect "$3"
}

test_lab6_tasks() {
    tasks lab6 starter step1 step2 step3 step4 model
}

test_lab6_rarer_mistakes() {
    named lab6 's/one = 1, zero = 0/one = 1, zero = 1/' ':[0-9]+: error: cublasSgemm reads c.*\[output-not-cleared\]'
    named lab6 's/pivots, singular/NULL, singular/; s/n, pivots, each/n, NULL, each/' 'has an inverse, but'
    named lab6 's/pivots, each_inverse/pivots, each_factors/' 'same memory.*\[bad-library-call\]'
    named lab6 's/b, n, k \* n,/b, n, 0,/' 'first product of the batch is right.*\[batch-offset\]'
    named lab6 's/\(cublasSgemm\(handle, CUBLAS_OP_N,/(cublasSgemm(handle,/' '\[compile-error\]'
    named lab6 's/CHECK\(cublasSgemm\(/CHECK(cublasSgemm_64(/' '\[not-emulated\]'
    named lab6 's/^    const float one = 1.*/& cublasCreate(\&handle);/' 'warning: .*\[repeated-setup\]'
}

test_the_tuned_kernel_of_lab6_is_right() {
    run "$BUILD/bin/gemmlab" check lab6 SOLUTION=fast BACKEND=emu SIZE=5x5x5x97 "OUT=$tmp/out"
    expect_score 100 100
}

test_lab8_tasks() {
    tasks lab8 starter step1 step2 model
}

test_lab8_rarer_mistakes() {
    named lab8 's/count\[i\] = n;/count[i] = n + 1;/' 'one too high.*\[wrong-formula\]'
    named lab8 's/count\[i\] = n;/count[i % width * height + i \/ width] = n;/' '\[transposed\]'
    named lab8 's/\(pixels \+ BLOCK - 1\)/(pixels + 1)/' '\[output-unwritten\]'
    named lab8 's/cuCabsf\(z\[i\]\) <= 2/!(cuCabsf(z[i]) > 2)/' 'error: '
    named lab8 's/"mandelbrot.ptx"/"kernel.ptx"/' 'no PTX named kernel.ptx'
    named lab8 's/static CUfunction kernel;/CUfunction kernel = NULL;/' 'warning: .*\[repeated-setup\]'
    named lab8 's/CHECK\(cuLaunchKernel.*/mandelbrot_fused(width, height, iterations, x, y, count);/' 'not through the driver'
    named lab8 's/^    int pixels = width.*/&\n    return mandelbrot_ptx(width, height, iterations, x, y, count);/
        s/^enum \{ BLOCK.*/&\nvoid mandelbrot_ptx(int, int, int, const float *, const float *, float *);/' 'a launch for each operation'
}

applications() { "$BUILD/bin/gemmlab" labs | cut -f 1 | grep '^lab[6-9]$'; }

test_clang_gives_the_same_marks() {
    command -v clang++ >/dev/null || skip "no clang++"
    for lab in $(applications); do
        CXX=clang++ NVCC=none check "$lab" model
        expect_score 100 100
    done
}

test_nvcc_accepts_the_samples() {
    command -v nvcc >/dev/null || skip "no nvcc"
    BACKEND=emu run bash common/tests/e2e_samples.sh 'lab[689]/'
    expect_success
}

test_a_class_is_graded_in_the_sandbox() {
    local lab name wrong
    for lab in $(applications); do
        name=$(basename "$(file_of "$lab" starter)")
        wrong=$(awk -F '\t' 'NR == 2 { print $1 }' "solutions/mistakes/$lab/expected.tsv")
        mkdir -p "$tmp/$lab"/{ada,ben,cy/labs}
        cp "$(file_of "$lab" model)" "$tmp/$lab/ada/$name"
        cp "solutions/mistakes/$lab/$wrong" "$tmp/$lab/ben/$name"
        cp -r "labs/$lab"-* "$tmp/$lab/cy/labs"
        run make grade "LAB=$lab" "SUBMISSIONS=$tmp/$lab" "RESULTS=$tmp/$lab-results" BACKEND=emu
        expect_success
        run cat "$tmp/$lab-results/grades.csv"
        expect '^"?ada.*[,"]100[.0"]*,.*graded'
        expect "^\"?ben.*graded.*$(awk -F '\t' 'NR == 2 { print $2 }' "solutions/mistakes/$lab/expected.tsv")"
        expect '^"?cy.*graded.*not-written'
    done
}

run_tests "$@"
