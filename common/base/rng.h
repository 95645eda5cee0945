/* Seeded random numbers (SplitMix64): the same on every machine. */
#pragma once
#include <stdint.h>

struct rng {
    uint64_t state; /* any value is a good seed */
};

uint64_t rng_next(struct rng *rng);
int rng_below(struct rng *rng, int bound);

/* In (-1, 1), never 0, with all 24 bits of the mantissa random. */
float rng_float(struct rng *rng);

/* Fills `order` with a random permutation of 0 to count - 1. */
void rng_permutation(struct rng *rng, int *order, int count);

/* A number that nobody can predict, from the operating system. */
uint64_t rng_secret(void);
