/* The hot path: every load and store of the student's code arrives here, through the hooks of
 * -fsanitize=thread. Tens of millions do in a run. */
#include "checkers/cuda/runtime/checks/faults.h"
#include "checkers/cuda/runtime/checks/races.h"
#include "checkers/cuda/runtime/device/fibers.h"
#include "checkers/cuda/runtime/device/hosts.h"
#include "checkers/cuda/runtime/device/shared.h"

#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))

enum { WIDEST_ACCESS = 16 };

static void access_by_host(const void *address, size_t bytes, enum access access, uintptr_t pc)
{
    const struct region *region = regions_find(address);
    if (!region || bytes == 0)
        return;
    HOST_CALL;
    bool reachable = region->kind == REGION_MANAGED || region->kind == REGION_PINNED;
    if (!reachable || region->freed || !regions_holds(region, address, bytes))
        faults_report(region, address, bytes, access, pc);
    EVENTS_TELL(suspect_host_access, region, address, bytes, access, pc);
}

/* ---- Device code ---- */

ALWAYS_INLINE bool holds_poison(const char *address)
{
    uint32_t word;
    memcpy(&word, address, sizeof word);
    return word == POISON_WORD;
}

ALWAYS_INLINE enum access_kind kind_of(bool is_shared, bool is_store)
{
    return is_shared ? (is_store ? SHARED_STORE : SHARED_LOAD) : (is_store ? GLOBAL_STORE : GLOBAL_LOAD);
}

/* A GPU moves a struct in the widest pieces that its size and address allow. */
static void tell_in_pieces(const struct region *region, char *address, size_t bytes, enum access access,
                           unsigned traits, uintptr_t pc)
{
    size_t all = (uintptr_t)address | bytes | WIDEST_ACCESS, piece = all & -all;
    for (size_t done = 0; done < bytes; done += piece)
        events_access(address + done, piece, kind_of(region->is_shared, access == ACCESS_WRITE),
                      traits & ACCESS_VOLATILE, pc);
}

/* True for a read of whole words that hold values, and that nobody has lately written. */
ALWAYS_INLINE bool is_quiet_read(const struct region *region, const char *address, size_t bytes, uintptr_t pc)
{
    size_t offset = address - region->start;
    if (region->is_input)
        return true;
    if ((offset | bytes) % 4 != 0 || region->cell_shift == 0)
        return false;
    struct cell *cell = &region->cells[offset / 4];
    for (const char *end = address + bytes; address < end; address += 4, cell++)
        if (holds_poison(address) || !races_quiet_read(region, cell, pc))
            return false;
    return true;
}

static void access_by_thread(char *address, size_t bytes, enum access access, unsigned traits, uintptr_t pc)
{
    struct region *region = regions_slot(address);
    if (!region && !(region = regions_find(address))) {
        if (device.thread->in_kernel && !fibers_stack_holds(device.thread->fiber, address))
            faults_check_foreign(address, access, pc);
        return;
    }
    if (region->is_shared && !region->is_open)
        shared_open(region);
    bool read_only = region->is_input || region->kind == REGION_CONSTANT;
    if (!regions_is_live(region) || !regions_holds(region, address, bytes) ||
        (access != ACCESS_READ && read_only))
        faults_report(region, address, bytes, access, pc);
    if (region->kind == REGION_CONSTANT)
        return;
    if (!device.sampling && (access != ACCESS_READ || traits || !is_quiet_read(region, address, bytes, pc)))
        EVENTS_TELL(suspect_access, region, address, bytes, access, traits, pc);
    if (device.card && access == ACCESS_ATOMIC)
        EVENTS_TELL(typed_atomic, address, bytes, region->is_shared ? SHARED_ATOMIC : GLOBAL_ATOMIC,
                    traits & ACCESS_INTEGER_ARITHMETIC, pc);
    if (device.counting && access == ACCESS_ATOMIC)
        EVENTS_TELL(atomic, region, address, bytes, pc);
    else if (device.counting)
        tell_in_pieces(region, address, bytes, access, traits, pc);
}

/* Any access at all. The hooks try shorter ways first. `traits` is a set of enum access_trait. */
NEVER_INLINE void check(const void *address, size_t bytes, enum access access, unsigned traits, uintptr_t pc)
{
    if (hosts_own_thread) {
        access_by_thread((char *)address, bytes, access, traits, pc);
        return;
    }
    bool on_stack = (uintptr_t)address >= (uintptr_t)__builtin_frame_address(0) &&
                    (uintptr_t)address < device.options.host_stack_top;
    if (!on_stack)
        access_by_host(address, bytes, access, pc);
    if (!device.counting)
        return;
    HOST_CALL;
    EVENTS_TELL(host_access, address, bytes, access, on_stack, pc);
}

ALWAYS_INLINE bool is_local(const void *address)
{
    return hosts_own_thread && fibers_stack_holds(hosts_own_thread->fiber, address);
}

/* Nearly every access is a thread's read of one aligned word, in bounds, that holds a value and that nobody
 * has lately written. Every call in here is a tail call, which spares the saving of registers. */
void __tsan_read4(void *address)
{
    struct region *region = regions_slot(address);
    if (!region || !hosts_own_thread) {
        if (!is_local(address))
            check(address, 4, ACCESS_READ, 0, CALLER);
        return;
    }
    size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    size_t word = offset >> 2 | offset << 62; /* a misaligned one is huge */
    if (UNLIKELY(word >= region->open_words || holds_poison(address)) ||
        (region->cells && UNLIKELY(!races_quiet_read(region, &region->cells[word], CALLER))))
        check(address, 4, ACCESS_READ, 0, CALLER);
    else if (UNLIKELY(device.counting))
        events_access(address, 4, kind_of(region->is_shared, false), false, CALLER);
}

#define HOOK(name, bytes, access, traits)                  \
    void __tsan_##name(void *address)                      \
    {                                                      \
        if (!is_local(address))                            \
            check(address, bytes, access, traits, CALLER); \
    }
#define HOOKS(prefix, traits)                     \
    HOOK(prefix##read1, 1, ACCESS_READ, traits)   \
    HOOK(prefix##read2, 2, ACCESS_READ, traits)   \
    HOOK(prefix##read8, 8, ACCESS_READ, traits)   \
    HOOK(prefix##read16, 16, ACCESS_READ, traits) \
    HOOK(prefix##write1, 1, ACCESS_WRITE, traits) \
    HOOK(prefix##write2, 2, ACCESS_WRITE, traits) \
    HOOK(prefix##write4, 4, ACCESS_WRITE, traits) \
    HOOK(prefix##write8, 8, ACCESS_WRITE, traits) \
    HOOK(prefix##write16, 16, ACCESS_WRITE, traits)

HOOKS(, 0)
HOOKS(unaligned_, 0)
HOOKS(volatile_, ACCESS_VOLATILE)
HOOKS(unaligned_volatile_, ACCESS_VOLATILE)
HOOK(unaligned_read4, 4, ACCESS_READ, 0)
HOOK(volatile_read4, 4, ACCESS_READ, ACCESS_VOLATILE)
HOOK(unaligned_volatile_read4, 4, ACCESS_READ, ACCESS_VOLATILE)

void __tsan_read_range(void *address, size_t bytes)
{
    if (bytes && !is_local(address))
        check(address, bytes, ACCESS_READ, 0, CALLER);
}

void __tsan_write_range(void *address, size_t bytes)
{
    if (bytes && !is_local(address))
        check(address, bytes, ACCESS_WRITE, 0, CALLER);
}

/* ---- memcpy and its kin: clang also copies structs with them ---- */

static void check_block(const void *address, size_t bytes, enum access access, uintptr_t pc)
{
    if (!hosts_own_thread) {
        access_by_host(address, bytes, access, pc);
        EVENTS_TELL(host_copy, address, bytes);
    } else if (bytes && !is_local(address)) {
        check(address, bytes, access, 0, pc);
    }
}

void *gemu_memmove(void *to, const void *from, size_t bytes)
{
    check_block(from, bytes, ACCESS_READ, CALLER);
    check_block(to, bytes, ACCESS_WRITE, CALLER);
    return memmove(to, from, bytes);
}

void *gemu_memset(void *to, int byte, size_t bytes)
{
    check_block(to, bytes, ACCESS_WRITE, CALLER);
    return memset(to, byte, bytes);
}

void *gemu_memcpy(void *to, const void *from, size_t bytes) __attribute__((alias("gemu_memmove")));
void *__tsan_memcpy(void *to, const void *from, size_t bytes) __attribute__((alias("gemu_memmove")));
void *__tsan_memmove(void *to, const void *from, size_t bytes) __attribute__((alias("gemu_memmove")));
void *__tsan_memset(void *to, int byte, size_t bytes) __attribute__((alias("gemu_memset")));

/* ---- CUDA's atomics ---- */

void gemu_atomic_load(const void *address, void *value, size_t bytes, int is_arithmetic)
{
    if (is_local(address))
        explain_fail(CODE_WRONG_MEMORY, CALLER, "Atomic operations work on global and shared memory only.",
                     "%s applies an atomic operation to a local variable", explain_actor().text);
    check(address, bytes, ACCESS_ATOMIC, is_arithmetic ? ACCESS_INTEGER_ARITHMETIC : 0, CALLER);
    memcpy(value, address, bytes);
}

void gemu_atomic_store(void *address, const void *value, size_t bytes)
{
    memcpy(address, value, bytes);
}
