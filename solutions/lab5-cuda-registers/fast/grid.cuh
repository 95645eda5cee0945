/* Which tile of C each block takes, and which slice of k. */
#pragma once

__host__ __device__ constexpr int pieces(int length, int piece)
{
    return (length + piece - 1) / piece;
}

struct cell {
    int row, column;
};

/* The first cell of this block's tile. Blocks go down a band of rows before they go across,
 * so those that run together cover a squarish part of C, and find each other's inputs in the L2 cache. */
template <int ROWS, int COLUMNS> __device__ inline cell corner_of_block(int m, int n)
{
    constexpr int BAND = 2048 / ROWS; /* an H100 works on about 2048 x 2048 cells at once */
    int across = pieces(n, COLUMNS), top = blockIdx.x / (BAND * across) * BAND;
    int height = min(BAND, pieces(m, ROWS) - top), index = blockIdx.x - top * across;
    return {(top + index % height) * ROWS, index / height * COLUMNS};
}

struct slice {
    int start, phases;
};

/* The grid's y shares out the phases. The last ends at k, so the first may start before 0. */
template <int DEPTH> __device__ inline slice slice_of_block(int k)
{
    int all = pieces(k, DEPTH), each = all / gridDim.y, extra = all % gridDim.y, index = blockIdx.y;
    int first = index * each + min(index, extra);
    return {k - (all - first) * DEPTH, each + (index < extra)};
}
