/* A command's NAME=value arguments. */
#include "grading/support/options.h"

#include "grading/support/spelling.h"

#include <stdlib.h>
#include <string.h>

static const char COUNT[] = "^[1-9][0-9]{0,2}$", FLAG[] = "^[01]$", SWITCH[] = "^(on|off)$";

static const struct setting {
    const char *name;
    const char *pattern; /* NULL for any value */
    const char *meaning;
} KNOWN[] = {
    {"LAB", NULL, "a lab, such as lab1"},
    {"SUBMISSIONS", NULL, "the folder or archive of submissions"},
    {"RESULTS", NULL, "the folder of results"},
    {"ROSTER", NULL, "a CSV file"},
    {"COURSE", NULL, "a course file"},
    {"COLUMN", NULL, "the heading of the roster's grade column"},
    {"LAYOUT", "^(plain|canvas|moodle|blackboard|git)$", "plain, canvas, moodle, blackboard or git"},
    {"REPO_PREFIX", NULL, "what precedes the id in a repository's name"},
    {"BACKEND", "^(auto|gpu|emu)$", "auto, gpu or emu"},
    {"SPEED", SWITCH, "on or off"},
    {"SEED", "^[0-9]{1,18}$", "a number of at most 18 digits"},
    {"MAX_THREADS", COUNT, "a number from 1 to 999"},
    {"JOBS", COUNT, "a number from 1 to 999"},
    {"SANDBOX", SWITCH, "on or off"},
    {"SANDBOX_SHOW", NULL, "folders, separated by colons"},
    {"SLURM", FLAG, "0 or 1"},
    {"PARTITION", NULL, "a Slurm partition"},
    {"GPUS", NULL, "the GPUs of a task, such as 1 or a100:1"},
    {"CPUS", COUNT, "a number from 1 to 999"},
    {"TASKS", COUNT, "a number from 1 to 999"},
    {"EXCLUSIVE", FLAG, "0 or 1"},
    {"SBATCH", NULL, "further options for sbatch"},
    {"PLAN", NULL, "the plan of a job array"},
    {"STUDENT", NULL, "a student, as in grades.csv"},
    {"SRC", NULL, "a source file"},
    {"DEST", NULL, "the folder to write to"},
    {"METADATA", NULL, "Gradescope's submission_metadata.json"},
};

static bool check_argument(const char *argument, struct failure *failure)
{
    size_t length = strcspn(argument, "=");
    for (const struct setting *known = KNOWN; argument[length] && known < KNOWN + COUNT_OF(KNOWN); known++) {
        const char *value = argument + length + 1;
        if (strlen(known->name) == length && text_starts(argument, known->name))
            return !*value || !known->pattern || spelling_match(known->pattern, value, NULL) ||
                   FAILURE(failure, "%s: %s must be %s", argument, known->name, known->meaning);
    }
    return FAILURE(failure, "%s is not a setting: see docs/instructors.md", argument);
}

bool options_check(const struct options *options, const char *required, struct failure *failure)
{
    for (int i = 0; i < options->count; i++)
        if (!check_argument(options->arguments[i], failure))
            return false;
    for (const struct setting *known = KNOWN; known < KNOWN + COUNT_OF(KNOWN); known++)
        if (strstr(required, known->name) && !*options_get(options, known->name))
            return FAILURE(failure, "%s= is missing: give %s", known->name, known->meaning);
    return true;
}

const char *options_get(const struct options *options, const char *name)
{
    for (int i = options->count; i-- > 0;)
        if (text_starts(options->arguments[i], name) && options->arguments[i][strlen(name)] == '=')
            return options->arguments[i] + strlen(name) + 1;
    return "";
}

int options_number(const struct options *options, const char *name, int otherwise)
{
    return *options_get(options, name) ? atoi(options_get(options, name)) : otherwise;
}

bool options_is(const struct options *options, const char *name, const char *value)
{
    return strcasecmp(options_get(options, name), value) == 0;
}
