/* A and B as the tensor cores get them. A line is a row of A or a column of B, so it runs along k. */
#pragma once

enum {
    SLAB_LINES = 128,
    SLAB_DEPTH = 32, /* so that a line's high and low parts fill 128 bytes, the widest swizzle */
    CHUNK = 8,       /* FP16 numbers in 16 bytes, the unit that the swizzle moves */
    LOW_CHUNKS = SLAB_DEPTH / CHUNK, /* a line's high parts are in chunks 0 to 3, and its low parts follow */
    TOP_EXPONENT = 14, /* a scaled line is under 2^15, so that nothing rounds up past FP16's 65504 */
};

/* One phase of 128 lines, byte for byte as it will lie in shared memory. Chunk c of line i is stored at
 * c ^ i % 8, so that the same chunk of eight lines covers all the banks. */
struct slab {
    uint4 chunks[SLAB_LINES][2 * LOW_CHUNKS];
};

/* Both arrays are padded with zeros, up to whole tiles. */
struct operand {
    slab *slabs;     /* [line / SLAB_LINES][phase] */
    unsigned *peaks; /* the bits of each line's largest magnitude: they sort as floats do, with NaN last */
};

/* A line is divided by 2 to this power. That changes no mantissa. */
__device__ inline int exponent_of_scale(unsigned peak)
{
    return (int)(peak >> 23) - 127 - TOP_EXPONENT;
}

/* A short ldexpf, for exponents up to 254. It takes two steps, as 2^exponent may itself be beyond a float. */
__device__ inline float times_two_to(float x, int exponent)
{
    int first = max(exponent >> 1, -126), second = max(exponent - first, -126);
    return x * __int_as_float((first + 127) << 23) * __int_as_float((second + 127) << 23);
}
