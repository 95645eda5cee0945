/* Proxies: shapes that go the way of a large one through CUDA code, but that the emulator can run whole. */
#pragma once
#include "judge/verify/inspector.h"

struct proxies {
    struct shape shapes[2 * MAX_DIMS + 3]; /* no shape ends them */
    int count;
};

/* The cheapest shape that goes wrong, or that has the kernels and calls of `wanted`, which may be NULL. No
 * shape if even the smallest has those, since the small trials have then been that way. */
struct shape proxies_find(struct inspector *inspector, struct shape large, const struct counts *wanted);

/* It leaves out a shape that is too much work. */
void proxies_add(const struct inspector *inspector, struct proxies *found, struct shape shape);

/* No small shape has taken the proxy's path, so it needs more: thin each way, and longer each way. */
void proxies_add_variants(const struct inspector *inspector, struct proxies *found, struct shape proxy);

/* For a shape whose spot check was cut short, and so showed no path. */
void proxies_add_for_cut_short(struct inspector *inspector, struct proxies *found, struct shape cut_short);
