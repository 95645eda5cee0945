#!/bin/bash
# SLURM=1 against a real one-node Slurm, which lives in namespaces of its own, with loopback alone.
. grading/tests/lib.sh

write_config() {
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$1/munge.socket
SlurmUser=root
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=grading Nodes=localhost State=UP
END
}

is_idle() { [ "$(sinfo -h -o %T)" = idle ]; }

start_slurm() {
    local folder=$tmp/slurm
    export SLURM_CONF=$folder/slurm.conf
    hostname localhost
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # or getaddrinfo finds no IPv4 here
    mkdir -p "$folder"/{state,spool}
    write_config "$folder"
    (umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")
    munged --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" --pid-file="$folder/munge.pid" \
        --log-file="$folder/munge.log" --seed-file="$folder/munge.seed" 2>/dev/null
    slurmctld -D >"$folder/slurmctld.log" 2>&1 &
    slurmd -D -N localhost >"$folder/slurmd.log" 2>&1 &
    await is_idle
}

is_running() { [ -n "$(squeue -h -t running)" ]; }

grade_on_slurm() {
    start_slurm
    hand_in rows a/matmul.c
    hand_in never_zeroed b/matmul.c
    grade SLURM=1 PARTITION=nowhere
    expect_failure
    expect 'Slurm did not take the job.*partition'
    grade SLURM=1 PARTITION=grading GPUS=1
    expect 'Slurm did not take the job.*(gres|configuration)'

    (await is_running && scancel "$(squeue -h -t running -o %i | head -n 1)") &
    grade SLURM=1 PARTITION=grading EXCLUSIVE=1 TASKS=2 SEED=7
    expect_success
    expect 'trying again: 1 without a mark'
    mv "$tmp/out" "$tmp/array"
    grade SEED=7
    cmp "$tmp/array/grades.csv" "$tmp/out/grades.csv" || fail "the job array graded otherwise"
    expect_row '^a,,lab1,100,graded'
}

test_a_job_array_gives_the_same_grades_though_a_task_fails() {
    need_root
    command -v slurmctld munged >/dev/null || skip "Slurm is not installed"
    unshare --net --pid --uts --fork true 2>/dev/null || skip "cannot make namespaces"
    # The daemons end with the namespace's first process.
    unshare --net --pid --uts --mount-proc --kill-child bash "$0" grade_on_slurm
}

run_tests "$@"
