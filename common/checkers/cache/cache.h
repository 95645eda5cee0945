/* A model of two levels of cache, the same on every machine: 64-byte lines, least recently used goes first.
 */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CACHE_LINE = 64,
    CACHE_WAYS = 8,
    CACHE_L1_BYTES = 32 << 10,
    CACHE_L1_SETS = CACHE_L1_BYTES / CACHE_LINE / CACHE_WAYS,
    CACHE_L2_BYTES = 512 << 10,
    CACHE_PAGE_SLOTS = 1 << 16,
};

/* All zeros is an empty cache. */
struct cache {
    uintptr_t latest[CACHE_L1_SETS]; /* the address of the line that each set of L1 used last */
    uint32_t l1[CACHE_L1_SETS][CACHE_WAYS];
    uint32_t l2[CACHE_L2_BYTES / CACHE_LINE / CACHE_WAYS][CACHE_WAYS];
    struct {
        uintptr_t page;
        uint32_t number;
    } pages[CACHE_PAGE_SLOTS];
    uint32_t page_count;
};

/* How many levels the line of `address` missed: 0, 1 or 2. */
int cache_touch(struct cache *cache, uintptr_t address);

/* True for bytes that lie in the line which their set used last. Touching those would change nothing. */
static inline bool cache_is_latest(const struct cache *cache, uintptr_t start, size_t bytes)
{
    uintptr_t offset = start - cache->latest[start / CACHE_LINE % CACHE_L1_SETS];
    return bytes <= CACHE_LINE && offset <= CACHE_LINE - bytes;
}
