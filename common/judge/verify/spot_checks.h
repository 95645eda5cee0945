/* The large shapes of CUDA code, with no GPU: the emulator runs a few blocks of each real launch. */
#pragma once
#include "judge/verify/proxies.h"

struct spot_checks {
    struct outcome outcome; /* RETURNED if they found nothing; it has no counts */
    struct shape shape;     /* at which they found it */
    struct proxies wholes;  /* worth a whole call, since small shapes may go another way */
};

/* False after an error, too. */
bool spot_checks_can_run(const struct runners *runners, int entry);

/* Leaves the counts of the timed entry in runners->spot_counted. */
struct spot_checks spot_checks_run(struct runners *runners, const struct group *large);
