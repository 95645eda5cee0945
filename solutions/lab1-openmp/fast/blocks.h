/* Blocks that suit one core's caches: their sizes, their buffers, and the product of two packed ones. */
#pragma once
#include "pack.h"

#include <stdlib.h>

enum {
    KC = 512, /* depth of a panel: MR x KC of A (12 kB) stays in L1, and C is passed over only k / KC times */
    NC = 256, /* KC x NC of B (512 kB) stays in a core's own L2 */
};

static inline int min(int x, int y)
{
    return x < y ? x : y;
}

static inline int pieces(int length, int piece)
{
    return (length + piece - 1) / piece;
}

/* Cuts `length` into nearly equal pieces of at most `most`, each a multiple of `unit`: a thin last piece
 * would be slow. */
static inline int even_piece(int length, int most, int unit)
{
    return pieces(pieces(length, pieces(length, most)), unit) * unit;
}

/* Buffers are kept from call to call, since fresh pages cost as much as packing them. */
struct buffer {
    float *floats;
    size_t count;
};

static inline float *reserve(struct buffer *buffer, size_t count)
{
    if (count > buffer->count) {
        free(buffer->floats);
        buffer->floats = aligned_alloc(64, (count * sizeof(float) + 63) / 64 * 64);
        buffer->count = count;
    }
    if (!buffer->floats)
        abort();
    return buffer->floats;
}

/* c (rows x columns) = or += packed_a * packed_b. One panel of A meets every panel of B before the next. */
static inline void multiply_packed(int rows, int columns, int depth, const float *packed_a,
                                   const float *packed_b, float *c, long stride, int adds)
{
    for (int i = 0; i < rows; i += MR)
        for (int j = 0; j < columns; j += NR)
            kernel(depth, (struct panel){packed_a + (long)i * depth, 1, MR}, packed_b + j * depth,
                   c + i * stride + j, stride, adds, min(MR, rows - i), min(NR, columns - j));
}

/* The same with A where it lies. Only a last, short panel is packed, for its zeros. */
static inline void multiply_in_place(int rows, int columns, int depth, const float *a, long a_stride,
                                     const float *packed_b, float *c, long stride, int adds)
{
    int whole = rows / MR * MR;
    for (int i = 0; i < whole; i += MR)
        for (int j = 0; j < columns; j += NR)
            kernel(depth, (struct panel){a + i * a_stride, a_stride, 1}, packed_b + j * depth,
                   c + i * stride + j, stride, adds, MR, min(NR, columns - j));
    if (whole < rows) {
        float last[MR * KC];
        pack_a(rows - whole, depth, a + whole * a_stride, a_stride, last);
        multiply_packed(rows - whole, columns, depth, last, packed_b, c + whole * stride, stride, adds);
    }
}
