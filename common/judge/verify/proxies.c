/* The search for proxies, by spot checks of ever larger shapes. */
#include "judge/verify/proxies.h"

#include "judge/lab/reshape.h"
#include "judge/run/coverage.h"
#include "judge/verify/paths.h"

enum { THIN = 3, LONGEST_WHOLE_SIDE = 512 };
#define MOST_THIN_WORK 2e7

/* A shape that goes wrong is always worth a closer look. `wanted` is NULL if only such a one is sought. */
static bool goes_the_same_way(struct inspector *inspector, struct shape shape, const struct counts *wanted)
{
    struct outcome outcome = inspector_call(inspector, shape, CALL_COUNTED);
    bool is_alike =
        inspector_finds_mistake(&outcome) || (wanted && coverage_has_kernels(&outcome.counts, wanted) &&
                                              coverage_has_host_calls(&outcome.counts, wanted));
    counts_free(&outcome.counts);
    return is_alike;
}

/* A threshold may be on one size alone. */
static struct shape trimmed(struct inspector *inspector, struct shape shape, struct shape least,
                            const struct counts *wanted)
{
    for (int dim = 0;
         dim < MAX_DIMS && problem_work(inspector_entry(inspector)->problem, shape) > MOST_THIN_WORK; dim++) {
        struct shape less = shape;
        less.dims[dim] = least.dims[dim];
        if (!shape_equal(less, shape) && goes_the_same_way(inspector, less, wanted))
            shape = less;
    }
    return shape;
}

/* For each side it tries the shapes that are short in one size, and then one that is not. */
struct shape proxies_find(struct inspector *inspector, struct shape large, const struct counts *wanted)
{
    const struct lab *lab = inspector->runners->check->lab;
    const struct problem *problem = inspector_entry(inspector)->problem;
    int last = problem->dim_count - 1;
    struct shape first =
                     reshape_cut_down(lab, inspector->entry, large, RESHAPE_FIRST_SIDE, problem->smallest),
                 full = first;
    if (goes_the_same_way(inspector, first, wanted))
        return wanted ? (struct shape){{0}} : first;
    for (long side = 2L * RESHAPE_FIRST_SIDE; !shape_equal(full, large) && side < INT_MAX / 2; side *= 2) {
        full = reshape_cut_down(lab, inspector->entry, large, (int)side, problem->smallest);
        for (int dim = last > 0 ? last : -1; dim >= -1; dim--) {
            struct shape shape = full;
            if (dim >= 0)
                shape.dims[dim] = first.dims[dim];
            if (problem_work(problem, shape) > MOST_WHOLE_WORK ||
                !goes_the_same_way(inspector, shape, wanted))
                continue;
            shape = trimmed(inspector, shape, first, wanted);
            struct shape ragged = reshape_ragged(lab, inspector->entry, shape);
            return goes_the_same_way(inspector, ragged, wanted) ? ragged : shape;
        }
    }
    return (struct shape){{0}};
}

static struct shape resized(const struct inspector *inspector, struct shape shape, int dim, int size)
{
    shape.dims[dim] = size;
    return reshape_allowed(inspector->runners->check->lab, inspector->entry, shape);
}

void proxies_add(const struct inspector *inspector, struct proxies *found, struct shape shape)
{
    if (shape_exists(shape) && problem_work(inspector_entry(inspector)->problem, shape) <= MOST_WHOLE_WORK)
        found->shapes[found->count++] = shape;
}

void proxies_add_variants(const struct inspector *inspector, struct proxies *found, struct shape proxy)
{
    struct shape variants[MAX_DIMS];
    int dims = inspector_entry(inspector)->problem->dim_count,
        count = reshape_vary(inspector->runners->check->lab, inspector->entry, proxy, variants);
    for (int dim = 0; dims > 1 && dim < dims; dim++)
        proxies_add(inspector, found, resized(inspector, proxy, dim, THIN));
    for (int i = 0; i < count; i++)
        proxies_add(inspector, found, variants[i]);
}

static bool would_be_cut_short(struct inspector *inspector, struct shape shape)
{
    struct outcome outcome = inspector_call(inspector, shape, 0);
    counts_free(&outcome.counts);
    return inspector_was_cut_short(&outcome);
}

/* A call that is cut short shows no values and no path, so its first size is made thin. If that is not
 * enough, a loop may be endless: which the emulator can tell once the other sizes are small too. */
static struct shape shortened(struct inspector *inspector, struct shape shape)
{
    static const int sides[] = {THIN, 83, 323, 643};
    const struct problem *problem = inspector_entry(inspector)->problem;
    shape = resized(inspector, shape, 0, THIN);
    bool may_be_endless = problem->dim_count > 1 && would_be_cut_short(inspector, shape);
    for (int dim = 1; may_be_endless && dim < problem->dim_count; dim++)
        for (int i = 0; i < COUNT_OF(sides); i++) {
            struct shape less = resized(inspector, shape, dim, sides[i]);
            if (less.dims[dim] < shape.dims[dim] && would_be_cut_short(inspector, less))
                shape = less;
        }
    return problem_work(problem, shape) <= MOST_THIN_WORK ? shape : (struct shape){{0}};
}

void proxies_add_for_cut_short(struct inspector *inspector, struct proxies *found, struct shape cut_short)
{
    const struct check *check = inspector->runners->check;
    struct shape longest = reshape_cut_down(check->lab, inspector->entry, cut_short, LONGEST_WHOLE_SIDE,
                                            inspector_entry(inspector)->problem->smallest);
    if (found->count == 0)
        proxies_add(inspector, found, shortened(inspector, cut_short));
    if (paths_may_depend_on_size(check))
        proxies_add(inspector, found, reshape_ragged(check->lab, inspector->entry, longest));
}
