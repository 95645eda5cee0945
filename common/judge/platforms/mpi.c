/* The MPI platform: Open MPI 4 or 5, or MPICH, on this machine, a cluster's own launcher, or SimGrid. */
#include "base/files.h"
#include "judge/platforms/platforms.h"
#include "judge/run/session.h"

#include <string.h>

/* Rank 0 often works in the caller's arrays, and the others in fresh ones, whose elements a compiler may keep
 * in registers. With this flag the same loop counts the same on both. build.mk gives it, where mpicc has it.
 */
#ifndef BLIND_TO_ALIASES
#define BLIND_TO_ALIASES ""
#endif

static const struct recipe recipes[] = {
    [ROLE_CHECKED] = {"checked", "MPICC", "mpicc", CHECKED_FLAGS "-fopenmp-simd", "mpi defaults watch memory",
                      "", .poisons_locals = true},
    [ROLE_FAST] = {"fast", "MPICC", "mpicc", FAST_FLAGS "-fopenmp-simd", "mpi defaults", "",
                   .asks_for_warnings = true},
    [ROLE_COUNTED] = {"counted", "MPICC", "mpicc", COUNTED_FLAGS "-fopenmp-simd " BLIND_TO_ALIASES,
                      "mpi defaults watch trace", "-fno-sanitize=thread -fopenmp", COUNTED_HOOKS},
    [ROLE_SIMULATED] = {"simulated", "SMPICC", "smpicc", FAST_FLAGS "-fopenmp-simd", "simulated defaults",
                        ""},
};

static const struct recipe coverage = {
    "coverage", "MPICC",       "mpicc", COVERAGE_FLAGS "-fopenmp-simd", "mpi defaults coverage",
    "-fopenmp", COVERAGE_HOOKS};

/* Wherever the ranks run. Open MPI 4 reads OMPI_MCA_ names for its launcher, and 5 reads PRTE_MCA_ names. */
static const char *const anywhere[] = {
    "OMPI_ALLOW_RUN_AS_ROOT=1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
    "OMPI_MCA_rmaps_base_oversubscribe=1",
    "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe",
};

/* On this machine alone: shared memory only, which also more than halves the start-up time. */
static const char *const here[] = {
    "OMPI_MCA_pml=ob1",
    "OMPI_MCA_btl=self,vader", /* Open MPI 5 takes vader as another name for sm */
    "OMPI_MCA_osc=^ucx",
    "OMPI_MCA_btl_vader_single_copy_mechanism=none", /* containers forbid reading another process */
    "OMPI_MCA_smsc=^cma,xpmem,knem",
    "OMPI_MCA_plm=isolated", /* no ssh is needed */
    "PRTE_MCA_plm_ssh_agent=true",
    "OMPI_MCA_oob_tcp_if_include=lo",
    "OMPI_MCA_ess_base_forward_signals=none", /* or mpirun prints a line each time that it is resumed */
    "PRTE_MCA_ess_base_forward_signals=none",
    "PMIX_MCA_gds=hash",
    "HYDRA_IFACE=lo", /* MPICH's launcher, and its transport */
    "HYDRA_RMK=user",
    "HYDRA_LAUNCHER=fork",
    "UCX_TLS=self,posix",
    "HWLOC_PLUGINS_PATH=/nonexistent",
    "HWLOC_COMPONENTS=-linuxio", /* listing PCI devices is slow in a virtual machine */
    "SLURM_JOBID",               /* inside a job, mpirun would spread over its nodes */
    "SLURM_JOB_ID",
    "PBS_JOBID",
};

/* The simulated cluster. docs/lab2.md quotes these figures. */
static const char cluster_description[] =
    "<?xml version='1.0'?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n"
    "<platform version=\"4.1\"><cluster id=\"cluster\" prefix=\"node\" suffix=\"\" radical=\"0-%d\"\n"
    "speed=\"1Gf\" bw=\"12.5GBps\" lat=\"1us\"/></platform>\n";

static bool describe_cluster(const struct check *check)
{
    char path[PATH_MAX], description[512];
    TEXT_SET(path, "%s/cluster.xml", check->space.folder);
    TEXT_SET(description, cluster_description, check->settings->cluster - 1);
    return files_write(path, description, strlen(description));
}

static bool prepare(struct check *check)
{
    const struct settings *settings = check->settings;
    const char *launcher = settings->launcher ? settings->launcher : "mpirun";
    if (!workspace_has_tool(workspace_tool("MPICC", "mpicc")) || !workspace_has_tool(launcher))
        return check_fault(check,
                           "this lab needs mpicc and %s. `make setup` installs Open MPI; on a cluster, load "
                           "its module.",
                           launcher);
    if (settings->cluster && !workspace_has_tool(workspace_tool("SMPICC", "smpicc"))) {
        check_suspect(check, TOOL_BIT(TOOL_SIMGRID));
        return check_fault(check,
                           "CLUSTER= needs SimGrid's smpicc. `make setup` installs it (libsimgrid-dev).");
    }
    if (settings->cluster && !describe_cluster(check))
        return check_fault(check, "cannot write in %s", check->space.folder);
    for (int role = 0; role < COUNT_OF(recipes); role++)
        if (recipes[role].name && (role != ROLE_SIMULATED || settings->cluster))
            check->programs[role].recipe = &recipes[role];
    platform_add_coverage(check, &coverage);
    return true;
}

static void launch_simulated(int nodes, struct launch *launch)
{
    /* A node is as fast as one core here. The collectives are pinned, since SimGrid's default ones are naive,
     * and MPI_Test costs about what it does in Open MPI, not SimGrid's 100 us and more with every call. */
    words_split(&launch->before,
                "smpirun -platform cluster.xml --log=root.thres:error --cfg=smpi/host-speed:1Gf "
                "--cfg=smpi/coll-selector:mpich --cfg=network/model:CM02 --cfg=smpi/test:5e-7 "
                "--cfg=smpi/grow-injected-times:no "
                "--cfg=smpi/tmpdir:. -np");
    words_add(&launch->before, "%d", nodes);
    TEXT_SET(launch->program, "./%s", recipes[ROLE_SIMULATED].name); /* smpirun splits a path at its spaces */
    launch->simulated = true;
}

static void set_anywhere(struct launch *launch)
{
    for (int i = 0; i < COUNT_OF(anywhere); i++)
        words_add(&launch->environment, "%s", anywhere[i]);
}

void platform_launch_ranks_here(const char *folder, bool yields, struct launch *launch)
{
    set_anywhere(launch);
    for (int i = 0; i < COUNT_OF(here); i++)
        words_add(&launch->environment, "%s", here[i]);
    /* A killed mpirun leaves its files behind, so they go in the scratch folder. It names them after its
     * process id, which is the same in every sandbox, so each launch needs a folder of its own there. */
    struct phrase own = phrase_of("%s/mpi-%x", folder, (unsigned)rng_secret());
    files_make_folders(own.text);
    words_add(&launch->environment, "TMPDIR=%s", folder);
    words_add(&launch->environment, "OMPI_MCA_orte_tmpdir_base=%s", own.text);
    words_add(&launch->environment, "OMPI_MCA_btl_vader_backing_directory=%s", own.text);
    words_add(&launch->environment, "OMPI_MCA_mpi_yield_when_idle=%d", yields);
    words_split(&launch->before, "mpirun --bind-to none");
}

static void launch_ranks(const struct check *check, const struct runner_key *key, struct launch *launch)
{
    words_add(&launch->environment, "OMP_NUM_THREADS=1");
    if (key->role == ROLE_SIMULATED) {
        launch_simulated(key->workers, launch);
        return;
    }
    /* Only the fast build goes to a cluster: the watched ones need no second machine, and start sooner here.
     */
    launch->remote = check->settings->launcher && (key->role == ROLE_FAST || !files_is_program("mpirun"));
    launch->listen = check->settings->listen;
    launch->ranks = key->workers;
    if (launch->remote) {
        set_anywhere(launch);
        words_split(&launch->before, check->settings->launcher);
    } else {
        platform_launch_ranks_here(check->space.folder,
                                   key->role != ROLE_FAST || key->workers > check->workers, launch);
    }
    words_add(&launch->before, "-n");
    words_add(&launch->before, "%d", key->workers);
}

static void name_rank(const struct counts *counts, int workers, long row, long column, long rows,
                      long columns, char *sentence, size_t size)
{
    (void)counts, (void)columns;
    if (workers == 1 || column > 0)
        return;
    if (row == rows / workers * workers)
        text_into(sentence, size,
                  "%ld row%s cannot be divided evenly among %d ranks: no rank was given the rest.", rows,
                  text_plural(rows), workers);
    else
        text_into(sentence, size, "In an even split, row %ld belongs to rank %ld of %d.", row,
                  ((row + 1) * workers - 1) / rows, workers);
}

const struct platform platform_mpi = {
    .source_name = "matmul.c",
    .worker_name = "rank",
    .worker_setting = "RANKS",
    .technique_symbols =
        "MPI_*[Ss]end* MPI_*[Bb]cast MPI_*catter* MPI_*ather* MPI_*educe* MPI_*lltoall* MPI_Win_*",
    .forbidden = "PMPI_* MPI_Comm_spawn* GOMP_*",
    .forbidden_rule = "this lab allows MPI's ordinary calls, on the ranks that it is given, one thread each",
    .profile = (const struct profile_column[]){{"work", NULL},
                                               {"work_0", NULL},
                                               {"work_1", NULL},
                                               {"work_2", NULL},
                                               {"work_3", NULL},
                                               {"bytes_sent", "bytes sent"},
                                               {"messages", "messages"},
                                               {NULL, NULL}},
    .prepare = prepare,
    .tools = C_TOOLS | TOOL_BIT(TOOL_MPI) | TOOL_BIT(TOOL_SIMGRID),
    .counters = COUNTED_ON_CPU | COUNTED_IN_MPI,
    .launch = launch_ranks,
    .name_owner = name_rank,
};
