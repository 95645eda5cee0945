/* The table of listeners. */
#include "checkers/events/events.h"

#include "base/clock.h"
#include "finding/sink_totals.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

typedef void (*any_hook)(void);

enum { MAX_LISTENERS = 32, HOOKS = sizeof(struct listener) / sizeof(any_hook) };

struct listener events_table[MAX_LISTENERS + 1];
static struct run current;

static void tell_access(const void *address, size_t bytes, enum access_kind kind, bool is_volatile,
                        uintptr_t pc)
{
    EVENTS_TELL(access, address, bytes, kind, is_volatile, pc);
}

access_hook *events_access = tell_access;

void events_listen(const struct listener *listener)
{
    static int heights[HOOKS];
    any_hook hooks[HOOKS];
    memcpy(hooks, listener, sizeof hooks);
    for (int i = 0; i < HOOKS; i++) {
        assert(heights[i] < MAX_LISTENERS);
        if (hooks[i])
            memcpy((char *)&events_table[heights[i]++] + i * sizeof *hooks, &hooks[i], sizeof *hooks);
    }
    bool has_just_one = events_table[0].access && !events_table[1].access;
    events_access = has_just_one ? events_table[0].access : tell_access;
}

static void *tell_time(void *unused)
{
    for (;;) {
        clock_sleep(0.1);
        EVENTS_TELL(time_passes);
    }
    return unused;
}

const char *events_start(void)
{
    pthread_t clock;
    if (events_table->time_passes)
        pthread_create(&clock, NULL, tell_time, NULL);
    const char *obstacle = NULL;
    EVENTS_TELL(start, &obstacle);
    return obstacle;
}

void events_begin_run(struct run run)
{
    run.traces |= run.counts && !run.only_counts && !run.sampling;
    current = run;
    sink_totals_begin(run.counts && !run.sampling);
    EVENTS_TELL(run_begins, &current);
}

void events_end_run(void)
{
    EVENTS_TELL(run_ends, &current);
    sink_totals_begin(false);
}
