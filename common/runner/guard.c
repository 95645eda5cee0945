/* The memory that a call's buffers live in.
 *
 *   | margin, unmapped | slack | buffer | slack, under 64 bytes | margin, unmapped |
 */
#include "runner/guard.h"

#include "base/text.h"
#include "runner/runner.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define MARGIN ((size_t)64 << 20) /* an index with the wrong stride lands far away; address space is free */
enum { ALIGNMENT = 64 };

/* Present in AddressSanitizer builds, which then see every byte of the slack. */
void __asan_poison_memory_region(const volatile void *start, size_t bytes) __attribute__((weak));
void __asan_unpoison_memory_region(const volatile void *start, size_t bytes) __attribute__((weak));

struct region {
    struct buffer_request request;
    char *pages, *buffer;
    size_t page_bytes;
    uint64_t checksum;
};

static struct region regions[MAX_BUFFERS];
static unsigned region_count;

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

static void map(struct region *region, size_t page_bytes)
{
    if (region->pages && __asan_unpoison_memory_region)
        __asan_unpoison_memory_region(region->pages, region->page_bytes);
    if (region->page_bytes != page_bytes) {
        if (region->pages)
            munmap(region->pages - MARGIN, region->page_bytes + 2 * MARGIN);
        char *all = mmap(NULL, page_bytes + 2 * MARGIN, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        region->pages = all == MAP_FAILED ? NULL : all + MARGIN;
        region->page_bytes = page_bytes;
    }
    if (!region->pages || mprotect(region->pages, page_bytes, PROT_READ | PROT_WRITE) != 0) {
        perror("the runner cannot map a buffer");
        _exit(2);
    }
}

/* The word of slack after `word` (NULL for the first), or NULL at the end. */
static uint32_t *next_slack(const struct region *region, uint32_t *word)
{
    char *next = word ? (char *)(word + 1) : region->pages;
    if (next == region->buffer)
        next += round_up(region->request.bytes, sizeof *word);
    return next < region->pages + region->page_bytes ? (uint32_t *)next : NULL;
}

void guard_prepare(const struct call *call, void **buffers)
{
    region_count = call->buffer_count;
    for (unsigned i = 0; i < region_count; i++) {
        struct region *region = &regions[i];
        size_t aligned = round_up(call->buffers[i].bytes, ALIGNMENT);
        map(region, round_up(aligned, (size_t)getpagesize()));
        region->request = call->buffers[i];
        buffers[i] = region->buffer = region->pages + region->page_bytes - aligned;
        for (uint32_t *word = NULL; (word = next_slack(region, word));)
            *word = POISON_WORD;
    }
}

static uint64_t checksum_of(const struct region *region)
{
    const uint64_t *words = (const uint64_t *)region->pages;
    uint64_t sum = 0;
    for (size_t i = 0; !region->request.is_output && i < region->page_bytes / sizeof *words; i++)
        sum += (words[i] ^ words[i] >> 32) * (2 * i + 1);
    return sum;
}

void guard_protect_inputs(bool read_only)
{
    for (struct region *region = regions; region < regions + region_count; region++)
        if (!region->request.is_output)
            mprotect(region->pages, region->page_bytes, read_only ? PROT_READ : PROT_READ | PROT_WRITE);
}

void guard_seal(void)
{
    guard_protect_inputs(true);
    for (struct region *region = regions; region < regions + region_count; region++) {
        char *end = region->buffer + region->request.bytes;
        region->checksum = checksum_of(region);
        if (__asan_poison_memory_region) {
            __asan_poison_memory_region(region->pages, (size_t)(region->buffer - region->pages));
            __asan_poison_memory_region(end, (size_t)(region->pages + region->page_bytes - end));
        }
    }
}

void guard_check(void)
{
    for (struct region *region = regions; region < regions + region_count; region++)
        for (uint32_t *word = NULL; (word = next_slack(region, word));)
            if (*word != POISON_WORD) {
                struct runner_finding finding = {.severity = SEVERITY_ERROR, .code = "out-of-bounds"};
                char name[120];
                runner_name_address(word, name, sizeof name);
                TEXT_SET(finding.message, "your code wrote %s", name);
                runner_report(&finding);
            }
    for (struct region *region = regions; region < regions + region_count; region++)
        if (checksum_of(region) != region->checksum) {
            struct runner_finding finding = {.severity = SEVERITY_ERROR, .code = "input-modified"};
            TEXT_SET(finding.message, "your code changed %s, but the inputs are read-only",
                     region->request.name);
            runner_report(&finding);
        }
}

const struct buffer_request *guard_find(const void *address, long *offset)
{
    for (const struct region *region = regions; region < regions + region_count; region++)
        if ((uintptr_t)address - (uintptr_t)(region->pages - MARGIN) < region->page_bytes + 2 * MARGIN) {
            *offset = (const char *)address - region->buffer;
            return &region->request;
        }
    return NULL;
}

bool runner_name_address(const void *address, char *name, size_t size)
{
    long offset;
    const struct buffer_request *buffer = guard_find(address, &offset);
    if (!buffer)
        return false;
    long width = buffer->element_bytes, count = (long)buffer->bytes / width, columns = buffer->columns;
    long index = (offset < 0 ? offset - width + 1 : offset) / width;
    if (index < 0)
        text_into(name, size, "%s[%ld], before its first element", buffer->name, index);
    else if (index >= count)
        text_into(name, size, "%s[%ld], past the last of its %ld element%s", buffer->name, index, count,
                  text_plural(count));
    else if (columns > 0)
        text_into(name, size, "%s[%ld][%ld]", buffer->name, index / columns, index % columns);
    else
        text_into(name, size, "%s[%ld]", buffer->name, index);
    return true;
}
