/* Lab 1, tuned: Goto's method. A and B are packed into panels that suit the caches, and a micro-kernel does
 * all the arithmetic in registers. This file is the driver: the blocking, and the sharing among threads. */
#include "fast/blocks.h"

#include <omp.h>

enum {
    MC = 4098,                 /* MC x KC of A (8 MB) is shared through L3; a multiple of MR */
    TASKS_A_THREAD = 4,        /* so that a slow core holds the others up by little */
    FEW_ROWS = 8 * MR,         /* cutting these further would spend more on packing B again than it gains */
    IN_PLACE_COLUMNS = 2 * NC, /* up to here, A is read too few times for packing it to pay */
    PARALLEL_WORK = 1 << 18,   /* multiply-adds below which waking the threads costs more than it saves */
};

/* Every thread of the team calls this. They pack a block of A together, if there is room for one in
 * `packed_a`; then each takes pieces of C, and packs the block of B for its piece into its own cache. */
static void multiply_block(int rows, int n, int depth, int k, const float *a, const float *b, float *c,
                           int adds, float *packed_a)
{
    static _Thread_local struct buffer own;
    int threads = omp_get_num_threads(), width = even_piece(n, NC, NR), across = pieces(n, width);
    int down =
        threads == 1 || (rows < FEW_ROWS && across >= threads) ? 1 : pieces(TASKS_A_THREAD * threads, across);
    int height = pieces(pieces(rows, down), MR) * MR, packed_column = -1;
    float *packed_b = reserve(&own, (size_t)depth * width);

    if (packed_a) {
#pragma omp for schedule(static)
        for (int i = 0; i < rows; i += MR)
            pack_a(min(MR, rows - i), depth, a + (long)i * k, k, packed_a + (long)i * depth);
    }

#pragma omp for schedule(guided)
    for (int task = 0; task < across * down; task++) {
        int i = task % down * height, j = task / down * width, columns = min(width, n - j);
        if (i >= rows)
            continue;
        if (j != packed_column)
            pack_b(depth, columns, b + j, n, packed_b);
        packed_column = j;
        float *piece = c + (long)i * n + j;
        if (packed_a)
            multiply_packed(min(height, rows - i), columns, depth, packed_a + (long)i * depth, packed_b,
                            piece, n, adds);
        else
            multiply_in_place(min(height, rows - i), columns, depth, a + (long)i * k, k, packed_b, piece, n,
                              adds);
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    static _Thread_local struct buffer shared;
    int height = even_piece(m, MC, MR), depth = even_piece(k, KC, 1);
    float *packed_a = n > IN_PLACE_COLUMNS ? reserve(&shared, (size_t)height * depth) : NULL;

#pragma omp parallel if ((double)m * n * k > PARALLEL_WORK)
    for (int i = 0; i < m; i += height)
        for (int p = 0; p < k; p += depth)
            multiply_block(min(height, m - i), n, min(depth, k - p), k, a + (long)i * k + p, b + (long)p * n,
                           c + (long)i * n, p > 0, packed_a);
}
