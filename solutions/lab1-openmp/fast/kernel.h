/* The micro-kernel: one MR x NR tile of C, held in vector registers while the whole panels go by. */
#pragma once

/* A tile is MR rows of NV vectors. Its MR * NV sums, NV vectors of B and one element of A must fit in the
 * registers, and there must be at least 8 sums to keep two FMA units of latency 4 busy. */
#if defined(__AVX512F__)
enum { LANES = 16, MR = 6, NV = 4 }; /* 24 + 4 + 1 of 32 registers */
#elif defined(__AVX2__)
enum { LANES = 8, MR = 6, NV = 2 }; /* 12 + 2 + 1 of 16 */
#elif defined(__aarch64__)
enum { LANES = 4, MR = 6, NV = 4 }; /* NEON: 24 + 4 + 1 of 32 */
#else
enum { LANES = 4, MR = 6, NV = 2 }; /* any machine with 16 registers of 16 bytes */
#endif
enum { NR = NV * LANES };

/* The compiler's own vector type gives FMA instructions on each of those machines, from one text. */
typedef float vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

/* MR rows of A: element (i, p) is at[i * row + p * step]. Packed, that is {at, 1, MR}. */
struct panel {
    const float *at;
    long row, step;
};

/* Inlining lets each caller's constants reach the loops, so one text gives several specialised kernels. */
#define SPECIALISED static inline __attribute__((always_inline))

/* c (MR rows of `vectors` vectors, `stride` apart) = or += a (MR x depth) * b (a packed depth x NR panel). */
SPECIALISED void kernel_full(int vectors, int depth, struct panel a, const float *b, float *c, long stride,
                             int adds)
{
    vector sums[MR][NV] = {{{0}}};
#pragma GCC unroll 6
    for (int i = 0; i < MR; i++) /* the tile of C arrives while the sums are being made */
#pragma GCC unroll 4
        for (int j = 0; j < vectors * LANES; j += 16)
            __builtin_prefetch(c + i * stride + j, 1);

#pragma GCC unroll 4
    for (int p = 0; p < depth; p++, a.at += a.step, b += NR)
#pragma GCC unroll 6
        for (int i = 0; i < MR; i++)
#pragma GCC unroll 4
            for (int v = 0; v < vectors; v++)
                sums[i][v] += a.at[i * a.row] * ((const vector *)b)[v];

#pragma GCC unroll 6
    for (int i = 0; i < MR; i++)
#pragma GCC unroll 4
        for (int v = 0; v < vectors; v++) {
            vector *out = (vector *)(c + i * stride) + v;
            if (adds)
                sums[i][v] += *out;
            *out = sums[i][v];
        }
}

/* The same for a tile that the edge of C may cut to rows x columns. The panels are padded with zeros, so such
 * a tile is computed aside, one vector wide if that will do, and its real part copied. */
SPECIALISED void kernel(int depth, struct panel a, const float *b, float *c, long stride, int adds, int rows,
                        int columns)
{
    if (rows == MR && columns == NR) {
        kernel_full(NV, depth, a, b, c, stride, adds);
        return;
    }
    float tile[MR * NR];
    if (columns <= LANES)
        kernel_full(1, depth, a, b, tile, NR, 0);
    else
        kernel_full(NV, depth, a, b, tile, NR, 0);
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            c[i * stride + j] = adds ? c[i * stride + j] + tile[i * NR + j] : tile[i * NR + j];
}
