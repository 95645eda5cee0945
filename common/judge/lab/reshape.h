/* Shapes near a given one, which keep to what a lab promises of an entry's sizes. */
#pragma once
#include "judge/lab/lab.h"

/* `large`, cut down to about `side` each way, with the same remainders by the usual tile sizes; but nowhere
 * smaller than `least`. */
struct shape reshape_cut_down(const struct lab *lab, int entry, struct shape large, int side,
                              struct shape least);
enum { RESHAPE_FIRST_SIDE = 64 };

/* The nearest shape that the lab allows. */
struct shape reshape_allowed(const struct lab *lab, int entry, struct shape shape);

/* The same with odd sizes. A marked size is a multiple of the usual tiles, and would hide a mistake at their
 * edge. */
struct shape reshape_ragged(const struct lab *lab, int entry, struct shape shape);

/* Shapes no smaller than `shape`, for a path that few shapes take. Each long size is the longest in one of
 * them, and lies one past a tile in one, and one short of a tile in another. Returns how many. */
int reshape_vary(const struct lab *lab, int entry, struct shape shape, struct shape variants[MAX_DIMS]);
