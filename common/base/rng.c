/* Seeded random numbers (SplitMix64). */
#include "base/rng.h"

#include <stdlib.h>
#include <sys/random.h>

uint64_t rng_next(struct rng *rng)
{
    uint64_t z = rng->state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

int rng_below(struct rng *rng, int bound)
{
    return (int)(rng_next(rng) % (uint64_t)bound);
}

float rng_float(struct rng *rng)
{
    /* 53 bits are drawn, so that small values keep a full mantissa too. */
    double value = (double)((int64_t)rng_next(rng) >> 11 | 1) * 0x1p-52;
    return (float)(value * (1 - 0x1p-24));
}

void rng_permutation(struct rng *rng, int *order, int count)
{
    for (int i = 0; i < count; i++) {
        int j = rng_below(rng, i + 1);
        order[i] = j == i ? i : order[j];
        order[j] = i;
    }
}

uint64_t rng_secret(void)
{
    uint64_t secret;
    if (getrandom(&secret, sizeof secret, 0) != sizeof secret)
        abort();
    return secret;
}
