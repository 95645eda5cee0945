/* The widest vectors of the machine that the file is compiled for. They may lie at any element's address. */
#pragma once

#if defined(__AVX512F__)
#define SIMD_BYTES 64
#elif defined(__AVX__)
#define SIMD_BYTES 32
#else
#define SIMD_BYTES 16
#endif

enum { SIMD_FLOATS = SIMD_BYTES / sizeof(float), SIMD_DOUBLES = SIMD_BYTES / sizeof(double) };

typedef float simd_floats __attribute__((vector_size(SIMD_BYTES), aligned(4), may_alias));
typedef double simd_doubles __attribute__((vector_size(SIMD_BYTES), aligned(8), may_alias));
