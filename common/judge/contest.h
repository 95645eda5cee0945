/* A contest: programs take turns on the same inputs, new ones each round, while the idle ones are stopped.
 * Every element of every output is checked. */
#pragma once
#include "judge/check.h"

enum { MAX_ROUNDS = 60 };

struct contender {
    struct session *session;
    int entry;
    bool is_students;
    int workers;
    int count;
    double seconds[MAX_ROUNDS]; /* sorted once the contest is over */
};

struct contest {
    struct instance *instance;
    struct contender *contenders;
    int contender_count;
    double seconds; /* to spend; slow code gets fewer rounds */
    int fewest_rounds;
    double cores_available; /* the result: how many cores other programs left to us */
};

/* False if a call failed: the verdict then has the finding or the fault. */
bool contest_run(struct check *check, struct contest *contest);

/* Of a contender whose contest is over: 0 is its best time, 0.5 its median. */
double contender_quantile(const struct contender *contender, double share);
