/* make calibrate: times the model answers on this machine, and writes the speed targets to the course file.
 */
#include "grading/commands/commands.h"

#include "base/files.h"
#include "grading/marking/judging.h"
#include "grading/policy/course_edit.h"

#include <math.h>

enum { RUNS = 3, TRIES = 6 };

/* Code as good as the model must reach the target on an unlucky run too. */
#define SHARE_OF_MODEL 0.85

/* The median ratio, or 0 for a lab that has no speed points here. */
static bool measure(const struct setup *setup, double *ratio, struct failure *failure)
{
    double ratios[RUNS];
    int count = 0;
    for (int try = 0; count < RUNS && try < TRIES; try++) {
        struct judging judging;
        struct verdict verdict;
        bool marked =
            judging_start(setup, NULL, NULL, &judging, failure) && judging_mark(&judging, &verdict, failure);
        judging_end(&judging);
        if (marked && verdict_has_error(&verdict))
            return FAILURE(failure, "the model answer fails: %s", verdict.findings[0].message);
        if (marked && verdict.counts_only)
            return true;
        if (marked)
            ratios[count++] = verdict.speed.ratio;
    }
    if (count == RUNS)
        *ratio = fmax(fmin(ratios[0], ratios[1]), fmin(fmax(ratios[0], ratios[1]), ratios[2]));
    return count == RUNS;
}

static bool calibrate(const struct setup *setup, const char *path, struct failure *failure)
{
    const char *lab = setup->lab->name;
    double ratio = 0;
    if (!kit_has_model(setup->kit, setup->lab))
        return FAILURE(failure, "this kit has no model answer for it");
    if (!judging_try_sandbox(setup, failure) || !measure(setup, &ratio, failure) ||
        (ratio > 0 && !course_edit_target(path, lab, SHARE_OF_MODEL * ratio, failure)))
        return false;
    if (ratio > 0)
        printf("%s: the model runs at %.3g of the yardstick; target = %.3g is in %s\n", lab, ratio,
               SHARE_OF_MODEL * ratio, path);
    else
        printf("%s: marked from counts alone on this machine, so it needs no target\n", lab);
    fflush(stdout);
    return true;
}

bool commands_calibrate(const struct kit *kit, const struct options *options, struct failure *failure)
{
    const char *name = options_get(options, "LAB"), *given = options_get(options, "COURSE");
    const char *path = *given ? given : "course.ini";
    const struct kit_lab *only = *name ? kit_lab(kit, name, failure) : NULL;
    struct course course = {0};
    bool sound = (only || !*name) && (!files_exist(path) || course_load(path, kit, "", &course, failure));
    int max_threads = options_number(options, "MAX_THREADS", (int)course_number(&course, "max_threads", 0));
    course_free(&course);
    int failed = 0;
    for (const struct kit_lab *lab = kit->labs; sound && lab < kit->labs + kit->lab_count; lab++) {
        if (only && lab != only)
            continue;
        struct setup setup;
        setup_begin(&setup, kit, lab, options);
        setup.max_threads = max_threads;
        if (!calibrate(&setup, path, failure)) {
            failure_warn("%s: %s", lab->name, failure->text);
            failed++;
        }
        setup_end(&setup);
    }
    return sound &&
           (!failed || FAILURE(failure, "%d target%s not set", failed, failed == 1 ? " was" : "s were"));
}
