/* What happens in a checked program. Each check and each counter is one file that listens: it fills in the
 * hooks that it needs, with EVENTS_LISTEN. `pc` is always an address in the student's code. */
#pragma once
#include "finding/sink.h"

/* In a function that the student's code calls: an address inside that call. */
#define CALLER ((uintptr_t)__builtin_return_address(0) - 1)

/* For a variable on the hot path: position-independent code then reaches it with no load of its address. */
#define NEARBY __attribute__((visibility("hidden")))

struct gemu_launch;  /* cuda/include/gemu/abi.h */
struct thread;       /* cuda/runtime/device/device.h */
struct region;       /* cuda/runtime/device/regions.h */
struct copy;         /* likewise */
struct bulk_access;  /* likewise */
struct operation;    /* cuda/runtime/device/queues.h */
struct warp_request; /* cuda/runtime/counters/traffic.h */
struct loop;         /* cuda/runtime/device/loops.h */
struct card;         /* base/card.h */
struct message;      /* mpi/watch.h */
struct span;         /* mpi/watch_spans.h */

/* What a sample computes is garbage. So nothing is checked, and the counts are scaled to the whole. */
enum sampling {
    SAMPLE_NOTHING,      /* all of the program runs */
    SAMPLE_EVENLY,       /* some launches, some of their blocks, and the first turns of long loops */
    SAMPLE_FIRST_BLOCKS, /* whole and in order, for kernels whose blocks wait for earlier ones */
};

struct counted_request; /* cuda/runtime/counters/traffic.h */
struct race;            /* cuda/runtime/checks/race_reports.h */

/* A run is what is checked and counted as a whole: one call of a function, or all of a program. */
struct run {
    bool traces; /* for the report's pictures; a run that counts does too, unless it only counts */
    bool counts, only_counts, simulates_caches;
    bool skews_rounding;     /* odd workers round up, and even ones down */
    bool is_orderly;         /* the lowest rank wins a race, and puts land at once; else MPI does its worst */
    const struct card *card; /* with `counts`: CUDA code's time on it is estimated. NULL for none */
    enum sampling sampling;  /* with a card */
};

enum access { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC };
enum access_trait { ACCESS_VOLATILE = 1, ACCESS_INTEGER_ARITHMETIC = 2 /* such as atomicAdd on an int */ };
enum access_kind { GLOBAL_LOAD, GLOBAL_STORE, SHARED_LOAD, SHARED_STORE, GLOBAL_ATOMIC, SHARED_ATOMIC };

typedef void access_hook(const void *address, size_t bytes, enum access_kind kind, bool is_volatile,
                         uintptr_t pc);

struct listener {
    /* Any program */
    void (*start)(const char **obstacle); /* once; it sets `obstacle` if it cannot work on this machine */
    void (*run_begins)(const struct run *run);
    void (*run_ends)(const struct run *run);
    void (*fault)(int signal, const void *address, struct site site); /* 0 for a sanitizer's report */
    void (*time_passes)(void); /* now and then in a long run, on a thread of its own */

    /* CUDA: threads */
    void (*launch_begins)(const struct gemu_launch *launch, uintptr_t pc);
    void (*launch_ends)(const struct gemu_launch *launch, uintptr_t pc);
    void (*block_begins)(void);
    void (*block_ends)(void);
    void (*thread_resumes)(const struct thread *thread);
    void (*thread_pauses)(const struct thread *thread, long steps);
    void (*warp_pauses)(bool is_last_turn); /* each lane has had a turn; if the last, another warp is next */
    void (*lanes_meet)(int warp, unsigned lanes, bool all_of_them);
    void (*warps_meet)(unsigned warps);
    void (*grid_meets)(void);
    void (*barrier)(const struct thread *first, bool some_have_ended);
    void (*fence)(void);
    void (*thread_fails)(
        uintptr_t pc); /* by an endless loop or an assertion: the last chance to name a cause */

    /* CUDA: accesses, each before it is made. These three come only in a run that counts. A thread's load or
     * store is aligned, and has at most 16 bytes. */
    access_hook *access;
    void (*atomic)(const struct region *region, const void *address, size_t bytes, uintptr_t pc);
    void (*host_access)(const void *address, size_t bytes, enum access access, bool on_stack, uintptr_t pc);

    /* These come only in a run that estimates time. */
    void (*typed_atomic)(const void *address, size_t bytes, enum access_kind kind, bool is_integer,
                         uintptr_t pc);
    void (*request)(const struct warp_request *request); /* in a warp's order, some time after it is made */
    void (*work)(uint64_t counts, uintptr_t pc);         /* as gemu_work has them */
    void (*turn)(const struct loop *loop);               /* of one whose length is no constant */

    /* These two come in every run, for accesses within a region. Most reads are plainly harmless, and are
     * left out for speed. */
    void (*suspect_access)(struct region *region, char *address, size_t bytes, enum access access,
                           unsigned traits, uintptr_t pc);
    void (*suspect_host_access)(const struct region *region, const char *address, size_t bytes,
                                enum access access, uintptr_t pc);

    /* CUDA: what the counters and the checks have made of those */
    void (*request_counted)(const struct counted_request *request); /* before the warp's next barrier */
    void (*race_found)(const struct race *race);                    /* it is reported later */

    /* CUDA: the host */
    void (*allocation)(struct region *region, uintptr_t pc);
    void (*copy)(const struct copy *copy);                /* after it is made */
    void (*host_copy)(const void *address, size_t bytes); /* one side of host code's own memcpy or memset */
    void (*host_waits)(void);                             /* for the whole device */
    void (*operation)(const struct operation *operation); /* it is queued, and about to be carried out */
    void (*bulk_access)(const struct bulk_access *bulk);  /* by the latest operation, before it is made */
    void (*library_buffer)(const char *call, const void *start, size_t bytes); /* host code passes it on */

    /* MPI */
    void (*mpi_starts)(void);
    void (*mpi_call_begins)(void);
    void (*mpi_call_ends)(void);
    void (*rank_seems_stuck)(int awaited); /* again and again in a long wait; a rank, or -1 for no one rank */
    void (*rank_waits)(void);              /* each turn of a polling loop */
    void (*rank_blocks)(void);             /* in a call that does not poll */
    void (*message_buffer)(const struct span *span); /* MPI is about to be given it */
    void (*message)(const struct message *message);
    void (*wildcard)(void);                  /* a receive or a wait that takes whichever is ready */
    void (*messages_travel)(bool do_travel); /* the first non-blocking one starts, or the last is completed */
    void (*data_arrives)(const void *start, size_t bytes, int sender, uintptr_t pc); /* or soon will */
    void (*rank_returns)(void);
    void (*all_ranks_return)(void);
};

/* Listeners hear an event in this order. An error ends the program, so a cause must come before its effects.
 */
enum listener_order {
    LISTEN_FIRST = 101,
    LISTEN_FOR_CAUSES,
    LISTEN_FOR_ERRORS,
    LISTEN_FOR_EFFECTS,
    LISTEN_LAST
};

/* Once in a file: EVENTS_LISTEN(LISTEN_LAST, .barrier = count_barrier) */
#define EVENTS_LISTEN(order, ...)                                         \
    __attribute__((constructor(order))) static void start_listening(void) \
    {                                                                     \
        events_listen(&(struct listener){__VA_ARGS__});                   \
    }

#define EVENTS_TELL(hook, ...)                                               \
    do {                                                                     \
        for (const struct listener *row_ = events_table; row_->hook; row_++) \
            row_->hook(__VA_ARGS__);                                         \
    } while (0)

/* The program round the checkers calls these. events_start returns an obstacle, or NULL. */
const char *events_start(void);
void events_begin_run(struct run run);
void events_end_run(void);

void events_listen(const struct listener *listener);

/* Each hook's column is packed from the top, so that an event costs nothing for those who ignore it. */
extern NEARBY struct listener events_table[];

/* EVENTS_TELL(access, ...) as one call, which the hot path can jump to. */
extern NEARBY access_hook *events_access;
