/* To the checkers, each call is one run. */
#include "runner/instruments.h"

#include "base/card.h"
#include "checkers/events/events.h"
#include "runner/runner.h"

#include <stdlib.h>

enum { MAX_INSTRUMENTS = 8 };

static const struct instrument *instruments[MAX_INSTRUMENTS];
static int instrument_count;

void runner_add_instrument(const struct instrument *instrument)
{
    instruments[instrument_count++] = instrument;
}

void runner_start_instruments(struct hello *hello)
{
    sink_set_rank(hello->rank, hello->ranks);
    const char *obstacle = events_start();
    if (obstacle)
        TEXT_SET(hello->fault, "%s", obstacle);
    for (int i = 0; i < instrument_count; i++)
        if (instruments[i]->start)
            instruments[i]->start(hello);
}

static struct run run_of(const struct call *call)
{
    static struct card card;
    struct phrase why;
    struct run run = {.counts = call->flags & CALL_COUNTED,
                      .only_counts = call->flags & CALL_UNTRACED,
                      .simulates_caches = call->flags & CALL_CACHED,
                      .skews_rounding = call->flags & CALL_SKEWED,
                      .is_orderly = call->flags & CALL_ORDERLY};
    if (call->flags & CALL_ESTIMATED && card_parse(text_or_empty(getenv(PROTOCOL_CARD)), &card, &why)) {
        run.card = &card;
        run.sampling = call->flags & CALL_IN_ORDER ? SAMPLE_FIRST_BLOCKS : SAMPLE_EVENLY;
    }
    return run;
}

void runner_before_call(const struct call *call)
{
    for (int i = 0; i < instrument_count; i++)
        if (instruments[i]->before_call)
            instruments[i]->before_call(call);
    events_begin_run(run_of(call));
}

void runner_after_call(const struct call *call)
{
    events_end_run();
    for (int i = 0; i < instrument_count; i++)
        if (instruments[i]->after_call)
            instruments[i]->after_call(call);
}
