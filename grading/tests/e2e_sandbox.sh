#!/bin/bash
# The sandbox's guards, on files that these tests make.
. grading/tests/lib.sh

inside() {
    mkdir -p "$tmp/scratch"
    run "${as[@]}" "${sandbox:-$BUILD/bin/gemmlab-sandbox}" "$tmp/scratch" "$@"
}

check_guards() {
    echo secret >"$tmp/private"
    inside sh -c 'echo made >here; id -u'
    expect_success
    expect_no '^0$'
    [ "$(cat "$tmp/scratch/here")" = made ] || fail "it cannot write to its scratch folder"
    ln -s "$tmp/private" "$tmp/scratch/link"
    inside cat link "$tmp/private" "$PWD/solutions/lab1-openmp/model.c"
    expect_no 'secret|matmul'
    inside sh -c "echo x >'$tmp/outside'; for place in / /usr /dev /etc; do touch \$place/x && echo wrote; done"
    expect_no '^wrote'
    [ ! -e "$tmp/outside" ] || fail "it wrote outside"
    inside awk 'NR > 2 && $1 != "lo:" && $2 + $10 > 0 || /eth|ens|enp|wl/ { print "connected" }' /proc/net/dev
    expect_no connected
    inside readlink /proc/self/ns/net
    [ "$out" != "$(readlink /proc/self/ns/net)" ] || fail "it shares our network"
    inside truncate -s 1G large
    expect_failure
    # shellcheck disable=SC2016
    inside sh -c 'most=$(($(getconf _NPROCESSORS_ONLN) * 8 + 600)); for i in $(seq $most); do sleep 600 & done; echo all started'
    expect_no 'all started'
    inside sh -c 'exec 9>held; flock 9; setsid sleep 600 >/dev/null 2>&1 &'
    flock -w 60 "$tmp/scratch/held" true || fail "a process outlived its turn"
}

test_guards() { check_guards; }

test_guards_for_an_ordinary_user() {
    need_root
    as=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    "${as[@]}" bwrap --unshare-user --dev-bind / / true 2>/dev/null || skip "no user namespaces"
    mkdir -p "$tmp/kit/bin" "$tmp/scratch"
    cp "$BUILD/bin/gemmlab-sandbox" "$tmp/kit/bin"
    chown -R 65534 "$tmp"
    sandbox=$tmp/kit/bin/gemmlab-sandbox check_guards
}

test_it_ends_as_the_command_ends() {
    inside sh -c 'exit 139'
    [ "$status" = 139 ] || fail "status $status"
    inside sh -c 'exit 125'
    [ "$status" = 1 ] || fail "a command passed for a failure of the sandbox"
    inside sh -c 'for i in 1 2 3 4 5 6; do fallocate -l 100M $i; done; sleep 100'
    expect 'wrote more than 512 MB'
}

test_a_private_folder_inside_a_shown_one_is_hidden() {
    mkdir -p "$tmp/tools/results"
    chmod 755 "$tmp/tools"
    echo visible >"$tmp/tools/readme"
    echo secret | tee "$tmp/tools/results/grades.csv" >"$tmp/tools/roster.csv"
    export GEMMLAB_SANDBOX_SHOW=$tmp/tools GEMMLAB_SANDBOX_HIDE=$tmp/tools/results$'\n'$tmp/tools/roster.csv
    inside cat "$tmp"/tools/{readme,results/grades.csv,roster.csv}
    expect visible
    expect_no secret
}

test_a_submission_sees_no_answer_and_no_environment() {
    mkdir -p "$tmp"/in/{includer,reader}
    echo "#include \"$PWD/solutions/lab1-openmp/model.c\"" >"$tmp/in/includer/matmul.c"
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' \
        'void matmul(int m, int n, int k, const float *a, const float *b, float *c)' \
        '{ printf("it is %s\n", getenv("COURSE_TOKEN") ? "set" : "unset"); fflush(stdout); *c = *a * *b; }' \
        >"$tmp/in/reader/matmul.c"
    COURSE_TOKEN=1 grade
    expect_result includer '.score == 0 and .findings[0].code == "compile-error"'
    expect_in "$tmp/out/students/reader/feedback.txt" 'it is unset'
}

test_without_bubblewrap_it_refuses() {
    hand_in rows a/matmul.c
    mkdir "$tmp/bin"
    ln -s "$(type -P false)" "$tmp/bin/bwrap"
    PATH=$tmp/bin:$PATH grade
    expect_failure
    expect 'add SANDBOX=off'
    [ ! -e "$tmp/out/grades.csv" ] || fail "it graded"
    PATH=$tmp/bin:$PATH grade SANDBOX=off
    expect_result a '.score == 100 and .sandboxed == false'
}

run_tests "$@"
