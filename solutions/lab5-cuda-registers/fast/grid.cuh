/* Which tile of C each block takes. */
#pragma once

__host__ __device__ constexpr int pieces(int length, int piece)
{
    return (length + piece - 1) / piece;
}

struct cell {
    int row, column;
};

/* The first cell of this block's tile, in a 1-D grid. Blocks go down a band of rows before they go across,
 * so those that run together cover a squarish part of C, and find each other's inputs in the L2 cache. */
template <int ROWS, int COLUMNS> __device__ inline cell corner_of_block(int m, int n)
{
    constexpr int BAND = 2048 / ROWS; /* 132 tiles of 128 x 256 cover about 2048 x 2048 */
    int across = pieces(n, COLUMNS), top = blockIdx.x / (BAND * across) * BAND;
    int height = min(BAND, pieces(m, ROWS) - top), index = blockIdx.x - top * across;
    return {(top + index % height) * ROWS, index / height * COLUMNS};
}
