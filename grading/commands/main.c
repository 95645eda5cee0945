/* gemmlab-grade COMMAND NAME=value...: what `make grade` and its kin run. It exits with 0 or 2. */
#include "base/spawn.h"
#include "grading/commands/commands.h"
#include "grading/hosted/hosted.h"
#include "grading/marking/slurm.h"
#include "grading/support/scratch.h"
#include "grading/support/spelling.h"

#include <string.h>

static const struct {
    const char *name, *required;
    bool (*run)(const struct kit *kit, const struct settings *settings, struct problem *problem);
} COMMANDS[] = {
    {"grade", "LAB SUBMISSIONS RESULTS", commands_grade},
    {"regrade", "STUDENT RESULTS", commands_regrade},
    {"calibrate", "", commands_calibrate},
    {"gradescope", "LAB DEST", hosted_pack_gradescope},
    {"autolab", "LAB DEST", hosted_pack_autolab},
    {"task", "PLAN", slurm_task},
    {"on-gradescope", "LAB SUBMISSIONS RESULTS METADATA", hosted_run_gradescope},
    {"on-autolab", "LAB SUBMISSIONS", hosted_run_autolab},
};

static void clean_up(void)
{
    slurm_cancel();
    scratch_remove();
}

static bool run(const char *name, const struct settings *settings, struct problem *problem)
{
    struct kit kit;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(COMMANDS[i].name, name) == 0)
            return settings_check(settings, COMMANDS[i].required, problem) && kit_open(&kit, problem) &&
                   scratch_make(problem) && COMMANDS[i].run(&kit, settings, problem);
    return PROBLEM(problem, "usage: gemmlab-grade grade|regrade|calibrate|gradescope|autolab NAME=value...");
}

int main(int count, char **arguments)
{
    struct problem problem;
    spelling_init();
    spawn_init(clean_up);
    bool done = run(count > 1 ? arguments[1] : "", &(struct settings){arguments + 2, count - 2}, &problem);
    spawn_end_all();
    clean_up();
    fflush(stdout);
    if (!done)
        fprintf(stderr, "error: %s\n", problem.text);
    return done ? 0 : 2;
}
