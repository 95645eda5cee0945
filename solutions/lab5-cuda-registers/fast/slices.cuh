/* A small C has too few tiles to keep a GPU busy. Then k is cut into slices, each slice makes a product of
 * its own, and a second kernel adds those up. Atomics would round differently on each run. */
#pragma once
#include "grid.cuh"

enum {
    BUSY_WARPS = 16,   /* on a multiprocessor: four for each scheduler, to hide one another's waits */
    SLICE_DEPTH = 256, /* at least, to pay for filling the pipeline */
    ADDING_THREADS = 256,
};

/* `warps` is how many one slice has. The products are kept to a quarter of the size of A and B: beyond that,
 * moving them cost an H100 more than the slices gained. */
static int slice_count(int m, int n, int k, long warps, int processors)
{
    long wanted = BUSY_WARPS * processors / warps, room = ((long)m + n) * k / (4L * m * n);
    return max(1L, min(min(wanted, room), (long)k / SLICE_DEPTH));
}

__global__ void add_slices(int cells, int slices, const float *products, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= cells)
        return;
    float sum = 0;
    for (int s = 0; s < slices; s++)
        sum += products[s * cells + i];
    c[i] = sum;
}
