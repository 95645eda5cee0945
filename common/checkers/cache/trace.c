/* Counts work, cache misses and locking. The student's file is compiled with -fsanitize=thread, which calls a
 * hook before each memory access, and linked with these hooks in place of the sanitizer.
 *
 * A unit of work is one 4-byte word read or written. */
#include "checkers/cache/cache.h"
#include "checkers/cache/false_sharing.h"
#include "checkers/events/site_counts.h"
#include "checkers/openmp/lockstep.h"
#include "checkers/openmp/tracer.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local struct cache *cache; /* of the thread that begins the run, while caches are simulated */

static bool has_threads;

static __attribute__((noinline)) void simulate(uintptr_t start, size_t bytes, uintptr_t caller)
{
    for (uintptr_t at = start; at < start + bytes; at = (at | (CACHE_LINE - 1)) + 1)
        for (int missed = cache_touch(cache, at); missed > 0; missed--)
            traced_count(missed == 2 ? COUNTER_L2_MISSES : COUNTER_L1_MISSES, caller);
    lockstep_work((long)(bytes + 3) / 4);
}

/* Both calls are tail calls, so a read saves no registers. */
static inline void access_memory(const volatile void *start, size_t bytes, uintptr_t caller)
{
    if (cache && !cache_is_latest(cache, (uintptr_t)start, bytes))
        simulate((uintptr_t)start, bytes, caller);
    else
        lockstep_work((long)(bytes + 3) / 4);
}

/* Writes are the rarer, so they are counted apart, and the reads are what is left of the work. */
static inline void write_memory(const volatile void *start, size_t bytes, uintptr_t caller)
{
    lockstep_written += (long)(bytes + 3) / 4;
    access_memory(start, bytes, caller);
    if (has_threads)
        false_sharing_write((uintptr_t)start, bytes, lockstep_number, caller);
    if (tracer_is_on)
        tracer_note_write((const void *)start, bytes, caller);
}

#define HOOK(name, note, bytes)       \
    void name(void *address)          \
    {                                 \
        note(address, bytes, CALLER); \
    }
#define HOOKS(bytes)                                         \
    HOOK(__tsan_read##bytes, access_memory, bytes)           \
    HOOK(__tsan_write##bytes, write_memory, bytes)           \
    HOOK(__tsan_unaligned_read##bytes, access_memory, bytes) \
    HOOK(__tsan_unaligned_write##bytes, write_memory, bytes)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __tsan_read_range(void *start, size_t bytes)
{
    access_memory(start, bytes, CALLER);
}

void __tsan_write_range(void *start, size_t bytes)
{
    write_memory(start, bytes, CALLER);
}

void __tsan_init(void)
{
}

void __tsan_func_entry(void) __attribute__((alias("__tsan_init")));
void __tsan_func_exit(void) __attribute__((alias("__tsan_init")));

/* An atomic access is handed to its hook to carry out. Each counts as taking a lock: gcc shows
 * only the load of an atomic update of a float. */
#define ATOMIC_UPDATE(bits, name, builtin)                                                  \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t operand) \
    {                                                                                       \
        access_memory(at, sizeof *at, CALLER);                                              \
        traced_count(COUNTER_LOCKS, CALLER);                                                \
        return builtin(at, operand, __ATOMIC_SEQ_CST);                                      \
    }
#define ATOMIC_SWAP(bits, name)                                                                             \
    int __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t *expected, uint##bits##_t value)    \
    {                                                                                                       \
        access_memory(at, sizeof *at, CALLER);                                                              \
        traced_count(COUNTER_LOCKS, CALLER);                                                                \
        return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    }
#define ATOMICS(bits)                                                   \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *at) \
    {                                                                   \
        access_memory(at, sizeof *at, CALLER);                          \
        traced_count(COUNTER_LOCKS, CALLER);                            \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                   \
    }                                                                   \
    ATOMIC_UPDATE(bits, store, __atomic_exchange_n)                     \
    ATOMIC_UPDATE(bits, exchange, __atomic_exchange_n)                  \
    ATOMIC_UPDATE(bits, fetch_add, __atomic_fetch_add)                  \
    ATOMIC_UPDATE(bits, fetch_sub, __atomic_fetch_sub)                  \
    ATOMIC_UPDATE(bits, fetch_and, __atomic_fetch_and)                  \
    ATOMIC_UPDATE(bits, fetch_or, __atomic_fetch_or)                    \
    ATOMIC_UPDATE(bits, fetch_xor, __atomic_fetch_xor)                  \
    ATOMIC_UPDATE(bits, fetch_nand, __atomic_fetch_nand)                \
    ATOMIC_SWAP(bits, compare_exchange_strong)                          \
    ATOMIC_SWAP(bits, compare_exchange_weak)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(void)
{
    atomic_thread_fence(memory_order_seq_cst);
}

void __tsan_atomic_signal_fence(void) __attribute__((alias("__tsan_atomic_thread_fence")));

/* ---- Library calls in the student's object are renamed to these ---- */

void *traced_memmove(void *to, const void *from, size_t bytes)
{
    access_memory(from, bytes, CALLER);
    write_memory(to, bytes, CALLER);
    return memmove(to, from, bytes);
}

void *traced_memcpy(void *to, const void *from, size_t bytes) __attribute__((alias("traced_memmove")));

void *traced_memset(void *to, int value, size_t bytes)
{
    write_memory(to, bytes, CALLER);
    return memset(to, value, bytes);
}

static long work_in_flight;

static void mark_flight(bool do_travel)
{
    work_in_flight += do_travel ? -lockstep_own_work() : lockstep_own_work();
}

static void begin_run(const struct run *run)
{
    work_in_flight = 0;
    if (run->simulates_caches)
        cache = must_alloc(sizeof *cache);
    if (run->skews_rounding)
        lockstep_skew_rounding(sink_rank());
    has_threads = lockstep_begin() && run->counts;
    if (has_threads)
        false_sharing_begin();
    tracer_begin(run, has_threads);
}

static void end_run(const struct run *run)
{
    struct lockstep_result result;
    lockstep_end(&result);
    tracer_end(result.span);
    free(cache);
    cache = NULL;
    if (!run->counts)
        return;
    for (int i = 0; i < result.threads; i++)
        sink_count_for_worker(COUNTER_WORK, sink_rank() + i, (double)result.work[i]);
    sink_count_for_worker(COUNTER_SPAN, sink_rank(), (double)result.span);
    sink_count(COUNTER_WORK, 0, (double)result.total);
    if (work_in_flight > 0)
        sink_count(COUNTER_WORK_IN_FLIGHT, 0, (double)work_in_flight);
    sink_count(COUNTER_WORDS_READ, 0, (double)(result.total - result.written));
}

EVENTS_LISTEN(LISTEN_FIRST, .run_begins = begin_run, .run_ends = end_run, .messages_travel = mark_flight)
