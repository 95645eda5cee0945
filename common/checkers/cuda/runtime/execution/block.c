/* The scheduler, __syncthreads, and the watch on loops. One warp runs as far as it can before the next
 * starts, so that its accesses can be put together as requests. */
#include "checkers/cuda/runtime/execution/block.h"

#include "checkers/cuda/runtime/checks/signals.h"
#include "checkers/cuda/runtime/device/hosts.h"
#include "checkers/cuda/runtime/device/threads.h"
#include "checkers/cuda/runtime/execution/sampling.h"
#include "checkers/cuda/runtime/execution/tiles.h"
#include "checkers/cuda/runtime/execution/warp.h"

#include <limits.h>

enum {
    SLICE = 1 << 15,  /* steps before a thread gives way, in case it spins on another's flag */
    SWITCH_STEPS = 8, /* what giving way costs, so that an endless loop round a barrier ends as soon */
};

static struct thread threads[MAX_BLOCK_THREADS];
static long steps_left;
static int barrier_votes;
static bool waits_for_grid; /* after the barrier that opens next */

/* ---- On a thread's own stack ---- */

static void run_threads(void)
{
    for (;;) {
        device.launch->thread(device.launch->closure);
        if (!device.thread->in_kernel)
            explain_fail(CODE_BAD_LAUNCH, device.launch_pc, NULL,
                         "the function that is launched is not __global__");
        threads_wait(THREAD_ENDED, 0);
    }
}

int gemu_barrier(int predicate)
{
    if (device.thread)
        device.thread->offered = predicate != 0;
    threads_wait(THREAD_AT_BARRIER, CALLER);
    return barrier_votes;
}

void gemu_grid_barrier(void)
{
    if (device.thread && !device.launch->is_cooperative)
        explain_fail(CODE_BAD_LAUNCH, CALLER, "Only then does a GPU run all blocks at once.",
                     "a grid's barrier needs a launch by cudaLaunchCooperativeKernel");
    waits_for_grid = true;
    threads_wait(THREAD_AT_BARRIER, CALLER);
}

static void enter_scope(struct thread *thread, uintptr_t pc)
{
    uint64_t path = (device_scope(thread)->path ^ pc) * 0x9e3779b97f4a7c15U;
    struct loop *loop = device_scope(thread)->loop;
    thread->depth++;
    *device_scope(thread) = (struct scope){.path = path ^ path >> 29, .pc = pc, .loop = loop};
}

void gemu_loop_enter(unsigned traits)
{
    if (hosts_own_thread)
        enter_scope(hosts_own_thread, CALLER);
    if (hosts_own_thread && device.card)
        sampling_enter_loop(hosts_own_thread, traits);
}

void gemu_loop_leave(void)
{
    if (hosts_own_thread)
        hosts_own_thread->depth--;
}

void __tsan_func_entry(void *caller)
{
    if (device.counting && hosts_own_thread)
        enter_scope(hosts_own_thread, (uintptr_t)caller);
}

void __tsan_func_exit(void)
{
    if (device.counting && hosts_own_thread)
        hosts_own_thread->depth--;
}

/* Of the loops that the thread is in, the endless one has turned most. */
static _Noreturn void report_endless_loop(struct thread *thread)
{
    const struct scope *loop = device_scope(thread);
    for (unsigned i = 1; i <= thread->depth && i < MAX_SCOPES; i++)
        if (thread->scopes[i].turns > loop->turns)
            loop = &thread->scopes[i];
    EVENTS_TELL(thread_fails, loop->pc);
    explain_fail(CODE_TIMEOUT, loop->pc, "The block has done many times the work of the whole problem.",
                 "%s is still in this loop after %llu turns", explain_actor().text,
                 (unsigned long long)loop->turns);
}

/* Returns false, so that gemu_loop_turn can jump to it. */
static __attribute__((noinline)) int end_slice(struct thread *thread)
{
    if (steps_left <= SLICE)
        report_endless_loop(thread);
    threads_wait(THREAD_READY, 0);
    return false;
}

static inline int take_turn(struct thread *thread, struct scope *loop)
{
    loop->turns++;
    loop->path += 0xd1b54a32d192ed03U;
    return UNLIKELY(--device.slice < 0) ? end_slice(thread) : false;
}

static __attribute__((noinline)) int take_sampled_turn(struct thread *thread, struct scope *loop)
{
    return sampling_skips_turn(loop) ? true : take_turn(thread, loop);
}

/* Its calls are tail calls, which spares the saving of registers. */
int gemu_loop_turn(void)
{
    struct thread *thread = hosts_own_thread;
    if (!thread)
        return false;
    struct scope *loop = device_scope(thread);
    return UNLIKELY(loop->loop) ? take_sampled_turn(thread, loop) : take_turn(thread, loop);
}

void gemu_work(uint64_t counts)
{
    if (hosts_own_thread)
        EVENTS_TELL(work, counts, CALLER);
}

void gemu_give_way(void)
{
    if (hosts_own_thread)
        end_slice(hosts_own_thread);
}

long long gemu_steps(void)
{
    return (long long)device.steps + (device.thread ? SLICE - device.slice : 0);
}

/* ---- On the host's stack ---- */

static void retire(struct thread *thread)
{
    fibers_give_back(thread->fiber);
    thread->fiber = NULL;
}

static void resume(struct thread *thread)
{
    static uint64_t turns;
    if (!thread->fiber)
        thread->fiber = fibers_take(run_threads);
    long slice = steps_left < SLICE ? steps_left : SLICE;
    device.slice = slice;
    thread->steps += slice;
    device.thread = hosts_own_thread = thread;
    thread->turn = ++turns;
    gemu_thread_index = thread->id;
    EVENTS_TELL(thread_resumes, thread);
    fibers_resume(thread->fiber);
    EVENTS_TELL(thread_pauses, thread, slice - device.slice);
    thread->steps -= device.slice;
    device.thread = hosts_own_thread = NULL;
    steps_left -= slice - device.slice + SWITCH_STEPS;
    device.steps += slice - device.slice + SWITCH_STEPS;
    if (thread->state == THREAD_ENDED)
        retire(thread);
}

/* Returns true if some lane only gave way, and has more to do. */
static bool run_warp(int warp)
{
    struct thread *lanes = &threads[warp * WARP_SIZE];
    int count = warp_lane_count(warp);
    bool unfinished = false, at_warp_call;
    do {
        at_warp_call = false;
        for (int lane = 0; lane < count; lane++) {
            if (lanes[lane].state == THREAD_READY)
                resume(&lanes[lane]);
            unfinished |= lanes[lane].state == THREAD_READY;
            at_warp_call |= lanes[lane].state == THREAD_AT_WARP_CALL;
        }
        EVENTS_TELL(warp_pauses, false);
    } while (at_warp_call && !unfinished && warp_release(warp));
    EVENTS_TELL(warp_pauses, true);
    return unfinished;
}

static _Noreturn void report_two_barriers(const struct thread *first, const struct thread *second)
{
    struct sink_finding finding =
        explain_error(CODE_DIVERGENT_BARRIER, first->wait_pc,
                      "%s waits at this barrier, but %s waits at another, at line {line}",
                      explain_thread(first->index).text, explain_thread(second->index).text);
    finding.other.frames[0] = second->wait_pc;
    explain_add(&finding, "All threads of a block that have not ended must reach the same __syncthreads().");
    explain_add_launch(&finding);
    explain_send(&finding);
}

/* Every thread has ended or is at a barrier. Returns false if all have ended. */
static bool open_barrier(void)
{
    const struct thread *first = NULL;
    int ended = -1;
    barrier_votes = 0;
    for (int i = 0; i < device.thread_count; i++) {
        struct thread *thread = &threads[i];
        if (thread->state == THREAD_ENDED) {
            ended = ended < 0 ? i : ended;
            continue;
        }
        first = first ? first : thread;
        if (thread->wait_pc != first->wait_pc)
            report_two_barriers(first, thread);
        barrier_votes += (int)thread->offered;
        thread->state = THREAD_READY;
    }
    if (!first)
        return false;
    if (ended >= 0 && !device.skipped_barrier) {
        device.skipped_barrier = first->wait_pc;
        device.skipping_thread = ended;
    }
    EVENTS_TELL(barrier, first, ended >= 0);
    return true;
}

static void start_threads(void)
{
    struct gemu_shape shape = gemu_block_shape, id = {0, 0, 0};
    device.threads = threads;
    device.thread_count = (int)(shape.x * shape.y * shape.z);
    for (int i = 0; i < device.thread_count; i++) {
        struct thread *thread = &threads[i];
        thread->index = i;
        thread->id = id;
        thread->fiber = NULL;
        thread->state = THREAD_READY;
        thread->in_kernel = thread->worked = thread->read_unwritten = false;
        thread->loaded_bytes = thread->depth = 0;
        thread->scopes[0] = (struct scope){0};
        if (++id.x == shape.x) {
            id.x = 0;
            id.y = (id.y + 1) % shape.y;
            id.z += id.y == 0;
        }
    }
}

static struct block_stop run_until_it_stops(void)
{
    struct block_stop stop = {BLOCK_ENDED};
    EVENTS_TELL(block_begins);
    device.skipped_barrier = 0;
    waits_for_grid = false;
    while (stop.reason == BLOCK_ENDED) {
        bool unfinished = false;
        for (int warp = 0; warp * WARP_SIZE < device.thread_count; warp++)
            unfinished |= run_warp(warp);
        bool passes_barrier = !unfinished && !tiles_release();
        if (passes_barrier && !open_barrier())
            break;
        if (passes_barrier && waits_for_grid)
            stop = (struct block_stop){BLOCK_AT_GRID_BARRIER, steps_left};
        else if (!waits_for_grid && signals_are_awaited())
            stop = (struct block_stop){BLOCK_MAY_GO_ON, steps_left};
    }
    device.block_waits = stop.reason != BLOCK_ENDED;
    EVENTS_TELL(block_ends);
    return stop;
}

struct block_stop block_run(void)
{
    start_threads();
    double budget = device.options.budget.block_steps;
    steps_left = budget > 0 && budget < (double)LONG_MAX ? (long)budget : LONG_MAX;
    device.block_waits = false;
    return run_until_it_stops();
}

struct block_stop block_resume(struct block_stop stop)
{
    steps_left = stop.steps_left;
    device.block_waits = true;
    return run_until_it_stops();
}
