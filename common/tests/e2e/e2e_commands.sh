#!/usr/bin/env bash
# The commands as a student types them. A test whose timed run finds the machine too noisy is skipped.
. common/tests/e2e/lib.sh

SAMPLES=solutions/mistakes
lab() { run make "$@" "BUILD=$BUILD" "OUT=$tmp/out" BACKEND=emu; }
score() { tail -n 1 <<<"$out" | sed -E 's|^lab[0-9]+: ([0-9]+)/100.*|\1|'; }

test_a_starter_gets_nothing_and_says_where_to_begin() {
    for name in lab0 lab1 lab2 lab3 lab4; do
        lab $name
        expect_failure
        expect '^error: .*\[not-written\]$'
        expect_no 'warning:'
        expect 'Next: step 1 '
        expect_last "^$name: 0/100"
    done
}

test_each_model_earns_every_counted_point_with_no_warning() {
    for name in lab0 lab1 lab2 lab3 lab4; do
        lab $name SOLUTION=model SPEED=off
        expect_success
        out=$(grep -v '^Note: Not checked without nvcc' <<<"$out")
        expect_no 'warning:|Note:|not yet|not done'
        expect_last "^$name: 100/100 \(.*counts alone\)$"
    done
}

slow_test_the_tuned_solution_is_right() {
    lab lab1 SOLUTION=fast SPEED=off SIZE=4203x70x1100
    expect_success
    expect_last '^lab1: 100/100'
}

# Six ranks make a grid of 2 x 3, and this k takes three steps, so that every slot is used again.
slow_test_summa_is_right_on_an_uneven_grid() {
    lab lab2 SOLUTION=fast SPEED=off RANKS=6 SIZE=17x31x1300
    expect_success
    expect_no 'warning:'
    expect_last '^lab2: 100/100'
}

test_marks_keep_their_order() {
    local last=-1 file
    for file in prints_score no_parallel never_zeroed; do
        lab lab1 "SRC=$SAMPLES/lab1/$file.c" SPEED=off
        [ "$(score)" -gt $last ] || fail "$file.c does not beat the one before"
        last=$(score)
        [ $file != prints_score ] || [ "$last" -eq 0 ] || fail "printing a score earned $last"
        [ $file != no_parallel ] || [ "$last" -le 15 ] || fail "serial code earned $last"
    done
    lab lab4 "SRC=$SAMPLES/lab4/int_tiles.cu"
    [ "$(score)" -gt 15 ] || fail "an honest attempt in integers earned $(score)"
    lab lab3 "SRC=$SAMPLES/lab3/uncoalesced.cu"
    expect_success
    [ "$(score)" -gt 50 ] && [ "$(score)" -lt 100 ] || fail "right but slow code earned $(score)"
}

test_a_timed_run_explains_its_speed_or_says_why_not() {
    lab lab1 SOLUTION=model
    expect_success
    expect 'plain serial loop +[0-9.]+ m?s +[0-9.]+$'
    expect '% of OpenBLAS'
    if was_too_noisy; then
        expect_last '^lab1: 75/100 \(provisional: 25 points not checked\)$'
    else
        expect 'speed-up +efficiency +serial fraction'
        expect_last '^lab1: [0-9]+/100$'
    fi
}

slow_test_speed_is_not_marked_oversubscribed_or_at_another_size() {
    run taskset -c 0 make lab1 SOLUTION=model THREADS=2 "BUILD=$BUILD" "OUT=$tmp/out"
    expect '1 core\.'
    expect 'more threads than cores'
    expect_last 'provisional: 25 points'
    lab lab0 SOLUTION=model SIZE=100x90x80
    expect_timed 'speed is marked at [0-9x]+ only'
    expect_last '^lab0: 75/100 \(provisional: 25 points not checked\)$'
}

test_quick_is_provisional_and_still_finds_errors() {
    lab lab1 SOLUTION=model QUICK=1
    expect_success
    expect_last '^lab1: 50/100 \(provisional: 50 points not checked\)$'
    lab lab1 "SRC=$SAMPLES/lab1/shared_counters.c" QUICK=1
    expect_failure
    expect 'one thread writes [jp] while .*\[data-race\]'
}

test_a_step_is_checked_alone_and_unmarked() {
    lab lab2 "SRC=$SAMPLES/lab2/leftover_rows.c" STEP=2
    expect_success
    expect_last '^lab2: step 2 holds \(unmarked\)$'
    lab lab2 "SRC=$SAMPLES/lab2/leftover_rows.c" STEP=3
    expect_failure
    expect 'rows 4 to 6 of c'
    expect '^ +4 \?\?\?\?\?$'
    expect_last '^lab2: step 3 does not hold yet'
}

slow_test_a_speed_step_that_is_not_checked_says_why() {
    lab lab0 SOLUTION=model STEP=5 SIZE=64
    expect_timed 'Speed was not checked: speed is marked at [0-9x]+ only'
    expect_no '^Steps$'
    lab lab4 SOLUTION=model STEP=5 SPEED=off
    expect 'Speed was not checked: nothing is timed with QUICK=1 or SPEED=off'
    expect_last '^lab4: step 5 could not be checked here'
}

slow_test_a_findings_command_shows_it_again() {
    local file code
    for file in lab1/square_only.c lab2/leftover_rows.c lab4/last_tile_dropped.cu; do
        lab "${file%/*}" "SRC=$SAMPLES/$file"
        code=$(grep -m 1 -o '\[[a-z-]*\]$' <<<"$out")
        eval "lab $(sed -n 's/^    Reproduce: make //p' <<<"$out" | head -n 1)"
        grep -m 1 'error: ' <<<"$out" | grep -qF "$code" || fail "the command for $file does not give $code"
    done
}

test_any_path_and_any_editor_will_do() {
    local path="$tmp/it's \$(touch $tmp/ran) é.txt"
    mkdir -p "$(dirname "$path")"
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' $SAMPLES/lab1/collapse_over_k.c; } >"$path"
    lab lab1 "SRC=$path"
    grep -qF "$path:10: error: " <<<"$out" || fail "the finding does not name the file and line"
    [ ! -e "$tmp/ran" ] || fail "the path was run"
}

test_bad_settings_are_refused_in_plain_words() {
    local case
    for case in 'SIZE=3x4/give MxNxK' 'SIZE=99999/past the limit' 'THREADS=none/whole number' 'STEP=9/steps 1 to 5' \
        'SRC=nowhere.c/cannot read nowhere.c' 'SRC=labs/not a file' 'CLUSTER=4/for the MPI lab'; do
        lab lab1 "${case%%/*}"
        expect_failure
        expect "${case#*/}"
        expect_no 'error:'
    done
    lab lab4 SOLUTION=model SIZE=2000
    expect 'too large for the emulator'
}

test_tutorial_leftovers_get_a_cure() {
    { echo '#include <windows.h>' && cat $SAMPLES/lab1/rows.c; } >"$tmp/a.c"
    lab lab1 "SRC=$tmp/a.c"
    expect 'a.c:1: error: .*\[compile-error\]'
    expect 'only on Windows'
    { echo '#include <helper_cuda.h>' && cat $SAMPLES/lab4/tiled.cu; } >"$tmp/b.cu"
    lab lab4 "SRC=$tmp/b.cu"
    expect "NVIDIA's samples"
    { cat $SAMPLES/lab1/ikj.c && printf '#include <stdlib.h>\nint main(void) { system("pause"); }\n'; } >"$tmp/c.c"
    lab lab1 "SRC=$tmp/c.c" QUICK=1
    expect_success
    expect 'c.c:13: warning: .*\[leftover\]'
}

test_a_missing_or_broken_tool_is_not_the_students_fault() {
    CC=no-such-compiler run "$BUILD/bin/gemmlab" check lab0 SOLUTION=model "OUT=$tmp/out"
    [ $status -eq 2 ] || fail "exit status $status"
    expect_no 'error:'
    NVCC=false run "$BUILD/bin/gemmlab" check lab4 SOLUTION=model BACKEND=emu "OUT=$tmp/out"
    expect_success
    expect 'nvcc was not asked'
    printf '#!/bin/sh\necho "a.cu:1:10: fatal error: curand.h: No such file or directory"; exit 1\n' >"$tmp/nvcc"
    chmod +x "$tmp/nvcc"
    NVCC=$tmp/nvcc run "$BUILD/bin/gemmlab" check lab4 SOLUTION=model BACKEND=emu STEP=2 "OUT=$tmp/out"
    expect "it lacks a library's header"
    grep -q '^unchecked validity as CUDA' "$tmp/out/verdict.txt" || fail "the grader would not flag this"
}

test_without_clang_gcc_finds_races() {
    CLANG=no-such-clang lab lab1 "SRC=$SAMPLES/lab1/racy_progress.c" QUICK=1
    expect 'racy_progress.c:23: error: .*\[data-race\]'
}

test_without_a_race_detector_the_mark_is_provisional() {
    printf '#!/bin/sh\ncase "$*" in *-O0*-fsanitize=thread*) exit 1 ;; esac\nexec gcc "$@"\n' | install /dev/stdin "$tmp/cc"
    CC=$tmp/cc CLANG=no-such-clang lab lab1 SOLUTION=model SPEED=off
    expect 'Races were not checked'
    expect_last '^lab1: 50/100 \(provisional: 50 points'
}

slow_test_openmp_that_clang_misreads_raises_no_false_alarm() {
    local file
    for file in loop_directive masked_taskloop teams task_reduction; do
        lab lab1 "SRC=$SAMPLES/lab1/$file.c" QUICK=1
        expect_success
        expect_no 'not checked:'
    done
    lab lab1 "SRC=$SAMPLES/lab1/loop_shares_row.c" QUICK=1
    expect 'loop_shares_row.c:18: error: one thread writes row .*\[data-race\]'
}

test_vector_intrinsics_are_counted() {
    lab lab1 "SRC=$SAMPLES/lab1/masked_vectors.c" SPEED=off
    expect_last '^lab1: 100/100'
    lab lab0 "SRC=$SAMPLES/lab0/gathered_columns.c" SPEED=off
    expect_last '^lab0: 15/100'
}

test_aligned_alloc_takes_any_size() {
    lab lab1 "SRC=$SAMPLES/lab1/aligned_any_size.c" QUICK=1
    expect_success
}

test_counts_do_not_depend_on_the_cores_that_the_system_reports() {
    lab lab1 "SRC=$SAMPLES/lab1/asks_the_system.c" SPEED=off
    expect_last '^lab1: 100/100'
}

test_a_dynamic_schedule_gets_the_same_counts_on_one_core() {
    run taskset -c 0 make lab1 "SRC=$SAMPLES/lab1/ikj.c" SPEED=off "BUILD=$BUILD" "OUT=$tmp/out"
    expect_last '^lab1: 100/100'
    run taskset -c 0 make lab1 "SRC=$SAMPLES/lab1/collapse_over_k.c" "BUILD=$BUILD" "OUT=$tmp/out"
    expect '\[data-race\]'
}

# The judge makes one call with idle kernels, which such code takes for a failure.
test_code_that_checks_its_own_result_is_not_troubled() {
    { printf '#include <cstdio>\n#include <cstdlib>\n' && cat solutions/lab4-*/model.cu; } |
        sed 's/    matmul_kernel<TILE><<<.*/& float x; cudaMemcpy(\&x, c, 4, cudaMemcpyDefault); if (x != x) exit(puts("no number"));/' >"$tmp/a.cu"
    NVCC=none lab lab4 "SRC=$tmp/a.cu"
    expect_no 'no number'
    expect_last '^lab4: 100/100'
}

test_profiles_of_the_cpu_labs() {
    run make profile LAB=lab0 "SRC=$SAMPLES/lab1/no_parallel.c" "BUILD=$BUILD"
    expect '^l1_misses [1-9][0-9]+$'
    expect '^Next: at line 8, '
    run make profile LAB=lab2 SOLUTION=model SIZE=8x8x8 "BUILD=$BUILD"
    expect '^bytes_sent 1152$' # three ranks each get 2 rows of A and all of B, and return 2 rows of C
}

test_colour_and_progress_need_a_terminal() {
    local command="make lab0 BUILD=$BUILD OUT=$tmp/out"
    run env -u NO_COLOR $command
    expect_no $'\033'
    run env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
    expect $'\033\\[31merror'
    run env TERM=xterm script -qec "$command" /dev/null
    expect 'compiling \.\.\.'
    expect_no $'\033\\[[0-9]+m'
}

test_a_simulated_cluster_is_labelled() {
    lab lab2 SOLUTION=model CLUSTER=64 SPEED=off SIZE=200
    expect_success
    expect 'simulated cluster'
    expect '^ +64 +[0-9.]+ [mu]?s '
}

slow_test_another_launcher_is_reached_over_tcp() {
    printf '#!/bin/sh\necho with "$@" >>%s/used\nexec env -i PATH="$PATH" HOME=%s mpirun --allow-run-as-root --oversubscribe --mca btl self,vader "$@"\n' \
        "$tmp" "$tmp" >"$tmp/launcher"
    chmod +x "$tmp/launcher"
    lab lab2 SOLUTION=model "MPIRUN=$tmp/launcher" LISTEN=127.0.0.1 RANKS=3 SPEED=off
    expect_last '^lab2: 100/100'
    grep -q -- '^with -n 3 .*tcp [0-9]* 127.0.0.1' "$tmp/used" || fail "the launcher was not used"

    printf '#!/bin/sh\nshift 2\nexec "$@"\n' >"$tmp/launcher" # as one from another MPI does
    lab lab2 SOLUTION=model "MPIRUN=$tmp/launcher" LISTEN=127.0.0.1 RANKS=3 SPEED=off
    expect 'different installations'
}

test_a_broadcast_that_writes_back_into_b_is_no_mistake() {
    OMPI_MCA_coll_tuned_use_dynamic_rules=1 OMPI_MCA_coll_tuned_bcast_algorithm=8 lab lab2 SOLUTION=model RANKS=4 SPEED=off
    expect_last '^lab2: 100/100'
}

slow_test_the_benchmark_ends_with_its_ratio() {
    run make bench LAB=lab1 SOLUTION=fast SIZE=200 "BUILD=$BUILD"
    expect_success
    expect '^Peer: OpenBLAS'
    expect_last '^lab1 fast: [0-9]+\.[0-9]{2}x (OpenBLAS|MKL|LIBXSMM)$'
    run make bench LAB=lab2 SOLUTION=fast SIZE=70x50x30 RANKS=2 "BUILD=$BUILD"
    expect_success
    expect "peer's best: block [0-9]+"
    expect_last '^lab2 fast: [0-9]+\.[0-9]{2}x ScaLAPACK$'
}

run_tests "$@"
