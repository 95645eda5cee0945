/* The NAME=value words of a command. docs/commands.md says what each does. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { MAX_WORKERS = 256 };

/* NULL or 0 where not given. */
struct settings {
    const char *lab, *source, *solution, *backend, *size, *seed;
    const char *launcher, *listen, *out, *sandbox, *march;
    int step, threads, ranks, cluster, max_workers;
    double target;
    bool quick, speed_off, strict_queue;

    const char *destination, *labs, *course, *from; /* of kit, update and standalone */

    bool on_slurm, exclusive;
    const char *partition, *gpus, *slurm_options;
    int cpus, nodes;
};

/* Keeps pointers into `word`. False, with the reason in `why`, if it is not a valid setting. */
bool settings_take(struct settings *settings, const char *word, char *why, size_t size);
