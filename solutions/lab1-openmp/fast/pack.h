/* Packing: copies of A and B in exactly the order that the micro-kernel reads them, padded with zeros. */
#pragma once
#include "kernel.h"

#include <string.h>

/* rows x depth of A, rows `stride` apart, becomes depth groups of MR: one column after another. */
static inline void pack_a(int rows, int depth, const float *restrict a, long stride, float *restrict panel)
{
    if (rows == MR) {
        for (int p = 0; p < depth; p++)
#pragma GCC unroll 6
            for (int i = 0; i < MR; i++)
                panel[p * MR + i] = a[i * stride + p];
        return;
    }
    for (int p = 0; p < depth; p++)
        for (int i = 0; i < MR; i++)
            panel[p * MR + i] = i < rows ? a[i * stride + p] : 0;
}

/* depth x columns of B becomes panels of depth x NR. B is read row by row, which the prefetcher follows. */
static inline void pack_b(int depth, int columns, const float *restrict b, long stride,
                          float *restrict panels)
{
    int whole = columns / NR * NR;
    for (int p = 0; p < depth; p++, b += stride) {
        for (int j = 0; j < whole; j += NR)
            for (int v = 0; v < NV; v++)
                ((vector *)(panels + j * depth + p * NR))[v] = ((const vector *)(b + j))[v];
        if (whole < columns) {
            float *last = panels + whole * depth + p * NR;
            memcpy(last, b + whole, sizeof(float) * (columns - whole));
            memset(last + columns - whole, 0, sizeof(float) * (NR - (columns - whole)));
        }
    }
}
