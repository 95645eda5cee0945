/* Shapes that take the paths of large ones. */
#include "judge/verify/paths.h"

#include "judge/check/source.h"
#include "judge/lab/reshape.h"
#include "judge/run/coverage.h"

enum { THIN = 3, PAST_A_TILE = 67, MAX_SEEN = 96 };
#define CHEAP_WORK 6e6    /* for AddressSanitizer; the race detector is ten times as slow */
#define MODERATE_WORK 4e7 /* a large shape up to this is watched as it is, by AddressSanitizer */

struct search {
    struct runners *runners;
    int entry;
    const struct problem *problem;
    enum role role;
    struct shape *chosen;
    bool varies;
    int chosen_count, seen_count;
    const struct coverage *seen[MAX_SEEN + 1];
};

static double work_of(const struct search *search, struct shape shape)
{
    return problem_work(search->problem, shape);
}

static void see(struct search *search, struct shape shape)
{
    const struct coverage *coverage = coverage_of(search->runners, search->entry, shape);
    if (coverage && search->seen_count < MAX_SEEN)
        search->seen[search->seen_count++] = coverage;
}

static int count_unseen(const struct search *search, const struct coverage *wanted)
{
    return coverage_count_unseen(wanted, search->seen, search->seen_count);
}

static void add(struct search *search, struct shape shape)
{
    if (search->chosen_count < MAX_PATH_SHAPES)
        search->chosen[search->chosen_count++] = shape;
}

/* One shape is too few for a path that no other has taken. */
static void choose(struct search *search, struct shape shape)
{
    const struct coverage *coverage = coverage_of(search->runners, search->entry, shape);
    struct shape variants[MAX_DIMS];
    bool is_new = search->varies && coverage && count_unseen(search, coverage) > 0;
    int count = is_new ? reshape_vary(search->runners->check->lab, search->entry, shape, variants) : 0;
    add(search, shape);
    for (int i = 0; i < count; i++)
        if (work_of(search, variants[i]) <= MOST_WHOLE_WORK)
            add(search, variants[i]);
    see(search, shape);
}

/* The earlier steps may promise what the coverage's workers would break, so only the last counts. */
static void see_watched_shapes(struct search *search)
{
    const struct lab *lab = search->runners->check->lab;
    for (const struct group *group = lab->steps[lab_last_step_of_entry(lab, search->entry) - 1].groups;
         group->shapes; group++)
        for (const struct shape *shape = group->shapes; shape_exists(*shape); shape++)
            if (group->entry == search->entry && group->role == search->role)
                see(search, *shape);
}

static struct shape ragged(const struct search *search, struct shape shape)
{
    return reshape_ragged(search->runners->check->lab, search->entry, shape);
}

static struct shape thinned(const struct search *search, struct shape shape, int dim, int size)
{
    shape.dims[dim] = size;
    return ragged(search, shape);
}

/* Thin one way, and so cheap; but past any threshold on the other sizes, even one that is no branch. */
static void choose_thin_shapes(struct search *search, struct shape large)
{
    for (int dim = 0; search->problem->dim_count > 1 && dim < search->problem->dim_count; dim++) {
        struct shape thin = thinned(search, large, dim, THIN);
        if (work_of(search, thin) <= (search->role == ROLE_RACES ? CHEAP_WORK / 10 : CHEAP_WORK))
            choose(search, thin);
    }
}

/* What would still be unseen after `shape`; -1 if its call does not return. */
static int count_left(struct search *search, const struct coverage *wanted, struct shape shape)
{
    search->seen[search->seen_count] = coverage_of(search->runners, search->entry, shape);
    return search->seen[search->seen_count]
               ? coverage_count_unseen(wanted, search->seen, search->seen_count + 1)
               : -1;
}

/* A threshold may be on only some of the sizes. Each stays large enough for several workers to get a share.
 */
static struct shape trim(struct search *search, const struct coverage *wanted, struct shape shape, int left)
{
    static const int sides[] = {130, 320, 640};
    for (int dim = 0; dim < search->problem->dim_count; dim++)
        for (int i = 0; i < COUNT_OF(sides) && work_of(search, shape) > MODERATE_WORK; i++) {
            struct shape less = thinned(search, shape, dim, sides[i]);
            if (less.dims[dim] < shape.dims[dim] && count_left(search, wanted, less) <= left)
                shape = less;
        }
    return shape;
}

/* A call that does not return is worth watching too. */
static void choose_if_nearer(struct search *search, const struct coverage *wanted, struct shape shape)
{
    int unseen = count_unseen(search, wanted), left = unseen ? count_left(search, wanted, shape) : 0;
    if (left < unseen)
        choose(search, left < 0 ? shape : trim(search, wanted, shape, left));
}

static void choose_by_coverage(struct search *search, struct shape large)
{
    const struct lab *lab = search->runners->check->lab;
    const struct coverage *wanted = coverage_of(search->runners, search->entry, large);
    struct shape shape = {{0}};
    for (long side = RESHAPE_FIRST_SIDE; wanted && !shape_equal(shape, large) && side < INT_MAX / 2;
         side *= 2) {
        shape = reshape_cut_down(lab, search->entry, large, (int)side, search->problem->smallest);
        choose_if_nearer(search, wanted, ragged(search, shape));
        choose_if_nearer(search, wanted, shape);
    }
    if (!wanted)
        choose(search, large);
}

static void choose_if_new(struct search *search, struct shape shape, double most_work)
{
    if (work_of(search, shape) > most_work)
        return;
    const struct coverage *coverage = coverage_of(search->runners, search->entry, shape);
    if (!coverage || count_unseen(search, coverage) > 0)
        choose(search, shape);
}

bool paths_may_depend_on_size(const struct check *check)
{
    return source_find(&check->space, "\\<[1-9]([0-9]{2}|e)|1[lLuU]* *<<").line;
}

/* Code that names a large number may have paths that no shape of the lab takes: for equal sizes, for powers
 * of two, or for sizes past the largest. */
static void choose_other_paths(struct search *search, struct shape largest)
{
    int dims = search->problem->dim_count;
    struct shape square = largest, beyond = largest;
    if (dims < 2 || !paths_may_depend_on_size(search->runners->check))
        return;
    for (int side = 256; side <= 512; side *= 2) {
        for (int dim = 0; dim < dims; dim++)
            square.dims[dim] = side;
        choose_if_new(search, reshape_allowed(search->runners->check->lab, search->entry, square),
                      work_of(search, largest));
    }
    for (int dim = 0; dim < dims; dim++)
        beyond.dims[dim] += largest.dims[dim] / 3;
    for (int dim = 0; dim < dims; dim++)
        choose_if_new(search, thinned(search, beyond, dim, THIN), MODERATE_WORK);
}

static void choose_for_checkers(struct search *search, const struct shape *shapes, struct shape largest)
{
    for (const struct shape *shape = shapes; shape_exists(*shape); shape++)
        if (search->role == ROLE_CHECKED && work_of(search, *shape) <= MODERATE_WORK)
            choose(search, *shape);
        else
            choose_thin_shapes(search, *shape);
    for (const struct shape *shape = shapes; shape_exists(*shape); shape++)
        choose_by_coverage(search, *shape);
    if (search->role == ROLE_CHECKED)
        choose_other_paths(search, largest);
}

/* The checkers' shapes take each branch, but perhaps only once in a loop that a large shape repeats. */
static void choose_for_fast_build(struct search *search, struct shape largest)
{
    const struct coverage *wanted = coverage_of(search->runners, search->entry, largest);
    if (wanted && count_unseen(search, wanted) > 0 && !shape_equal(ragged(search, largest), largest))
        choose(search, ragged(search, largest));
}

void paths_choose_shapes(struct runners *runners, const struct group *large, enum role role,
                         struct shape shapes[MAX_PATH_SHAPES + 1])
{
    struct search search = {runners,
                            large->entry,
                            runners->check->lab->entries[large->entry].problem,
                            role == ROLE_FAST ? ROLE_CHECKED : role,
                            shapes,
                            role == ROLE_CHECKED};
    const struct shape *largest = large->shapes;
    while (shape_exists(largest[1]))
        largest++;
    see_watched_shapes(&search);
    if (role == ROLE_FAST)
        choose_for_fast_build(&search, *largest);
    else
        choose_for_checkers(&search, large->shapes, *largest);
    shapes[search.chosen_count] = (struct shape){{0}};
}

void paths_choose_lopsided(const struct lab *lab, const struct group *large,
                           struct shape shapes[MAX_PATH_SHAPES + 1])
{
    int dims = lab->entries[large->entry].problem->dim_count, count = 0;
    for (int dim = 0; dims > 1 && dim < dims; dim++) {
        struct shape line = large->shapes[0], sheet = line;
        for (int i = 0; i < dims; i++) {
            int side = line.dims[i] < PAST_A_TILE ? line.dims[i] : PAST_A_TILE;
            line.dims[i] = i == dim ? side : 1;
            sheet.dims[i] = i == dim ? 1 : side;
        }
        shapes[count++] = reshape_allowed(lab, large->entry, line);
        if (dims > 2)
            shapes[count++] = reshape_allowed(lab, large->entry, sheet);
    }
    shapes[count] = (struct shape){{0}};
}
