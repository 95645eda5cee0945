/* The matrix product's buffers, and new inputs in O(n^2). */
#include "problems/product/product.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

struct product product_of(const struct instance *instance)
{
    const int *dims = instance->shape.dims;
    const struct buffer *buffers = instance->buffers;
    return (struct product){dims[0], dims[1], dims[2], buffers[0].data, buffers[1].data, buffers[2].data};
}

double product_multiply_adds(struct shape shape)
{
    return (double)shape.dims[0] * shape.dims[1] * shape.dims[2];
}

static double flops(struct shape shape)
{
    return 2 * product_multiply_adds(shape);
}

struct shape product_square(struct shape shape, int workers)
{
    (void)workers;
    int side = shape.dims[0];
    for (int i = 1; i < 3; i++)
        side = shape.dims[i] < side ? shape.dims[i] : side;
    return (struct shape){{side, side, side}};
}

struct shape product_even_shares(struct shape shape, int workers)
{
    if (workers > 1)
        shape.dims[0] = (shape.dims[0] + workers - 1) / workers * workers;
    return shape;
}

struct shape product_whole_tiles(struct shape shape, int workers)
{
    enum { WIDEST_TILE = 32 };
    (void)workers;
    for (int i = 0; i < 3; i++)
        shape.dims[i] = (shape.dims[i] + WIDEST_TILE - 1) / WIDEST_TILE * WIDEST_TILE;
    return shape;
}

struct shape product_few_rows(struct shape whole)
{
    double rows = 1 + 3e7 / ((double)whole.dims[1] * whole.dims[2]);
    whole.dims[0] = rows < whole.dims[0] ? (int)rows : whole.dims[0];
    return whole;
}

static void lay_out(struct instance *instance)
{
    const int *dims = instance->shape.dims;
    instance_add_buffer(instance, "a", dims[0], dims[2], false);
    instance_add_buffer(instance, "b", dims[2], dims[1], false);
    instance_add_buffer(instance, "c", dims[0], dims[1], true);
}

/* A shuffle of one index: position i takes what stood at from[i], times factor[i]. */
struct shuffle {
    int *from;
    float *factor;
};

/* Factors are signed powers of two, so they change no mantissa. They steer the magnitude of each row or
 * column, judged by its element in `first`, back towards 1, so that no number of rounds can overflow. */
static struct shuffle draw_shuffle(struct rng *rng, long count, const float *first, long stride)
{
    struct shuffle shuffle = {must_alloc((size_t)count * sizeof(int)),
                              must_alloc((size_t)count * sizeof(float))};
    rng_permutation(rng, shuffle.from, (int)count);
    for (long i = 0; i < count; i++) {
        float scale = !first ? 1 : fabsf(first[shuffle.from[i] * stride]) < 0.5f ? 2 : 0.5f;
        shuffle.factor[i] = rng_below(rng, 2) ? scale : -scale;
    }
    return shuffle;
}

#define APPLY_SHUFFLES(type, matrix, height, width, rows, columns, sign_of)                         \
    do {                                                                                            \
        __typeof__(matrix) renewed = must_alloc((size_t)((height) * (width)) * sizeof(type));       \
        for (long i = 0; i < (height); i++)                                                         \
            for (long j = 0; j < (width); j++)                                                      \
                renewed[i * (width) + j] = (matrix)[(rows).from[i] * (width) + (columns).from[j]] * \
                                           sign_of((rows).factor[i] * (columns).factor[j]);         \
        free(matrix);                                                                               \
        (matrix) = renewed;                                                                         \
    } while (0)

/* Shuffling the rows of A, the columns of B and the shared index shuffles C and its bound in the same way. */
static void renew(struct instance *instance, struct rng *rng)
{
    struct product p = product_of(instance);
    struct shuffle all[] = {draw_shuffle(rng, p.m, p.a, p.k), draw_shuffle(rng, p.n, p.b, 1),
                            draw_shuffle(rng, p.k, NULL, 0)};
    APPLY_SHUFFLES(float, instance->buffers[0].data, p.m, p.k, all[0], all[2], +);
    APPLY_SHUFFLES(float, instance->buffers[1].data, p.k, p.n, all[2], all[1], +);
    APPLY_SHUFFLES(double, instance->expected, p.m, p.n, all[0], all[1], +);
    APPLY_SHUFFLES(float, instance->tolerance, p.m, p.n, all[0], all[1], fabsf);
    for (int i = 0; i < COUNT_OF(all); i++) {
        free(all[i].from);
        free(all[i].factor);
    }
}

const struct problem product_problem = {
    .size_form = "MxNxK",
    .dim_count = 3,
    .flops = flops,
    .lay_out = lay_out,
    .solve = product_solve,
    .renew = renew,
    .diagnose = product_diagnose,
};
