/* A command's NAME=value arguments. */
#include "grading/support/settings.h"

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

static bool check_argument(const char *argument, struct problem *problem)
{
    size_t length = strcspn(argument, "=");
    for (const struct setting *known = KNOWN; argument[length] && known < KNOWN + COUNT_OF(KNOWN); known++) {
        const char *value = argument + length + 1;
        if (strlen(known->name) == length && text_starts(argument, known->name))
            return !*value || !known->pattern || spelling_match(known->pattern, value, NULL) ||
                   PROBLEM(problem, "%s: %s must be %s", argument, known->name, known->meaning);
    }
    return PROBLEM(problem, "%s is not a setting: see docs/instructors.md", argument);
}

bool settings_check(const struct settings *settings, const char *required, struct problem *problem)
{
    for (int i = 0; i < settings->count; i++)
        if (!check_argument(settings->arguments[i], problem))
            return false;
    for (const struct setting *known = KNOWN; known < KNOWN + COUNT_OF(KNOWN); known++)
        if (strstr(required, known->name) && !*settings_get(settings, known->name))
            return PROBLEM(problem, "%s= is missing: give %s", known->name, known->meaning);
    return true;
}

const char *settings_get(const struct settings *settings, const char *name)
{
    for (int i = settings->count; i-- > 0;)
        if (text_starts(settings->arguments[i], name) && settings->arguments[i][strlen(name)] == '=')
            return settings->arguments[i] + strlen(name) + 1;
    return "";
}

int settings_number(const struct settings *settings, const char *name, int otherwise)
{
    return *settings_get(settings, name) ? atoi(settings_get(settings, name)) : otherwise;
}

bool settings_is(const struct settings *settings, const char *name, const char *value)
{
    return strcasecmp(settings_get(settings, name), value) == 0;
}
