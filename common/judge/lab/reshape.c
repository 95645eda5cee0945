/* Shapes that are made from another. */
#include "judge/lab/reshape.h"

enum { WIDEST_TILE = 32 };

struct shape reshape_cut_down(const struct lab *lab, int entry, struct shape large, int side,
                              struct shape least)
{
    struct shape shape = large;
    for (int i = 0; i < MAX_DIMS; i++) {
        int size = side + large.dims[i] % WIDEST_TILE;
        size = lab_promised_size(lab, lab_last_step_of_entry(lab, entry), entry, i, size);
        size = size < least.dims[i] ? least.dims[i] : size;
        shape.dims[i] = size < large.dims[i] ? size : large.dims[i];
    }
    return shape;
}

struct shape reshape_allowed(const struct lab *lab, int entry, struct shape shape)
{
    const struct problem *problem = lab->entries[entry].problem;
    int step = lab_last_step_of_entry(lab, entry);
    for (int dim = 0; dim < problem->dim_count; dim++)
        shape.dims[dim] = lab_promised_size(lab, step, entry, dim, shape.dims[dim]);
    return problem_clamp(problem, shape);
}

struct shape reshape_ragged(const struct lab *lab, int entry, struct shape shape)
{
    for (int dim = 0; dim < lab->entries[entry].problem->dim_count; dim++)
        if (shape.dims[dim] % 2 == 0)
            shape.dims[dim] += 1 + 2 * dim;
    return reshape_allowed(lab, entry, shape);
}

int reshape_vary(const struct lab *lab, int entry, struct shape shape, struct shape variants[MAX_DIMS])
{
    static const int remainders[MAX_DIMS] = {1, WIDEST_TILE - 1, WIDEST_TILE / 2 + 2, 7};
    int dims = lab->entries[entry].problem->dim_count, longest = 0, count = 0;
    for (int dim = 0; dim < dims; dim++)
        longest = shape.dims[dim] > longest ? shape.dims[dim] : longest;
    for (int leader = 0; leader < dims; leader++) {
        struct shape variant = shape;
        if (shape.dims[leader] <= WIDEST_TILE)
            continue;
        variant.dims[leader] = longest + WIDEST_TILE;
        for (int dim = 0; dim < dims; dim++)
            if (shape.dims[dim] > WIDEST_TILE)
                variant.dims[dim] +=
                    (remainders[(dim + dims - leader) % dims] - variant.dims[dim]) & (WIDEST_TILE - 1);
        variant = reshape_allowed(lab, entry, variant);
        if (problem_allows(lab->entries[entry].problem, variant))
            variants[count++] = variant;
    }
    return count;
}
