/* A model of two levels of cache. */
#include "checkers/cache/cache.h"

#include "base/text.h"

enum { PAGE = 4096, LINES_A_PAGE = PAGE / CACHE_LINE };
_Static_assert(LINES_A_PAGE % CACHE_L1_SETS == 0, "cache_is_latest finds a set without the page's number");

/* Pages are numbered as they are first touched, as an operating system hands them out. So the counts do not
 * depend on where the allocator put things. */
static uint32_t line_number(struct cache *cache, uintptr_t address)
{
    uintptr_t page = address / PAGE;
    unsigned slot = page % CACHE_PAGE_SLOTS;
    for (int tries = 0; tries < 8 && cache->pages[slot].number && cache->pages[slot].page != page; tries++)
        slot = (slot + 12289) % CACHE_PAGE_SLOTS;
    if (!cache->pages[slot].number || cache->pages[slot].page != page) {
        cache->pages[slot].page = page;
        cache->pages[slot].number = ++cache->page_count;
    }
    return cache->pages[slot].number * LINES_A_PAGE + address % PAGE / CACHE_LINE;
}

/* Moves the line to the front of its set. True if it was there. */
static bool use(uint32_t *set, uint32_t line)
{
    uint32_t moving = line;
    for (int way = 0; way < CACHE_WAYS; way++) {
        uint32_t held = set[way];
        set[way] = moving;
        if (held == line)
            return true;
        moving = held;
    }
    return false;
}

int cache_touch(struct cache *cache, uintptr_t address)
{
    uint32_t line = line_number(cache, address);
    cache->latest[line % CACHE_L1_SETS] = address - address % CACHE_LINE;
    if (use(cache->l1[line % CACHE_L1_SETS], line))
        return 0;
    /* Scrambling the page number stands for the scatter of physical pages. */
    uint32_t scrambled = line ^ (line / LINES_A_PAGE * 2654435761U >> 16) * LINES_A_PAGE;
    return use(cache->l2[scrambled % COUNT_OF(cache->l2)], line) ? 1 : 2;
}
