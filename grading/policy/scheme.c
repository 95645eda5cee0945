/* The code's mark under a course's weights and target. */
#include "grading/policy/scheme.h"

#include "judge/marks.h"

#include <math.h>

const char *const scheme_part_names[PART_COUNT] = {"correctness", "technique", "speed"};

struct scheme scheme_of(const struct course *course)
{
    struct scheme scheme = {.weights = {50, 25, 25}, .target = course_number(course, "target", 0)};
    for (int i = 0; i < PART_COUNT; i++)
        scheme.weights[i] = course_number(course, scheme_part_names[i], scheme.weights[i]);
    return scheme;
}

double scheme_round(double points)
{
    return round(100 * points) / 100 + 0.0; /* adding zero turns -0 into 0 */
}

struct points scheme_apply(const struct scheme *scheme, const struct verdict *verdict)
{
    struct part parts[PART_COUNT] = {verdict->correctness, verdict->technique, verdict->speed_part};
    struct points points = {.target = scheme->target > 0 ? scheme->target : verdict->speed.target};
    /* Whole points, as the judge gives them, so that `make lab1 TARGET=` shows a student the same mark. */
    if (points.target != verdict->speed.target && verdict->speed.ratio > 0 && !verdict_has_error(verdict))
        parts[PART_SPEED].earned =
            (int)lround(parts[PART_SPEED].possible * marks_speed_share(verdict->speed.ratio, points.target));

    for (int i = 0; i < PART_COUNT; i++)
        points.possible[verdict->counts_only && i == PART_SPEED ? PART_TECHNIQUE : i] += scheme->weights[i];
    for (int i = 0; i < PART_COUNT; i++) {
        if (parts[i].possible > 0)
            points.earned[i] = scheme_round(points.possible[i] * parts[i].earned / parts[i].possible);
        points.total += points.earned[i];
    }
    points.total = scheme_round(fmin(points.total, verdict->cap));
    return points;
}
