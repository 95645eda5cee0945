#!/usr/bin/env bash
# `make test-gpu`: the CUDA labs on a real GPU. It needs only what a student needs.
. common/tests/e2e/lib.sh

check() { run "$BUILD/bin/gemmlab" check "$@" BACKEND=gpu "OUT=$tmp/out"; }

test_the_models_are_right_and_timed() {
    check lab3 SOLUTION=model
    expect_success
    expect 'allocation and copies|too noisy'
    check lab4 SOLUTION=model
    expect_success
    expect 'of cuBLAS|too noisy'
    expect_no emulator
}

# The emulator's shapes are small, so only the GPU sees this.
test_a_fault_at_large_sizes_alone_is_found() {
    sed 's/base < k; base/base < k \&\& base < 1440; base/' solutions/lab4-cuda-shared/model.cu >"$tmp/large.cu"
    check lab4 "SRC=$tmp/large.cu"
    expect_failure
    expect 'error: .*\[(sum-incomplete|wrong-result)\]'
}

with_inline_ptx() {
    sed 's/float sum = 0;/float sum; asm("mov.f32 %0, 0f00000000;" : "=f"(sum));/' solutions/lab4-cuda-shared/model.cu
}

test_code_that_is_not_emulated_is_checked_by_the_gpu() {
    with_inline_ptx >"$tmp/ptx.cu"
    check lab4 "SRC=$tmp/ptx.cu"
    expect_success
    expect '\[not-emulated\]'
    expect 'Correctness 50/50'
}

test_compute_sanitizer_names_a_race_in_such_code() {
    with_inline_ptx | sed 's/^        __syncthreads(); \/\* everyone.*/        __nanosleep(2000);/' >"$tmp/race.cu"
    check lab4 "SRC=$tmp/race.cu"
    expect_failure
    expect 'error: '
}

run_tests "$@"
status=$?
[ $# -gt 0 ] || BACKEND=gpu bash common/tests/e2e_samples.sh lab3/ lab4/ || status=1
exit $status
