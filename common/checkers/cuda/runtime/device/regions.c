/* Hands out address space, and names addresses. */
#include "checkers/cuda/runtime/device/regions.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    WIDEST_SLOT_SHIFT = 34, /* any int index into a float array stays near its slot */
    NARROWEST_SLOT_SHIFT = 18,
    MAX_ADOPTED = 256,
    POISON_BYTES = 16 << 20,
    LARGE_REGION = 256 << 20,
};

struct arena regions_arena;
static int next_slot;
static struct region adopted[MAX_ADOPTED];
static int adopted_count;

static void *map(void *where, size_t bytes, int protection)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (where ? MAP_FIXED : 0);
    void *start = mmap(where, bytes ? bytes : 1, protection, flags, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

static void *must_map(void *where, size_t bytes, int protection)
{
    void *start = map(where, bytes, protection);
    if (!start)
        explain_not_emulated(0, "more device memory than this machine can give");
    return start;
}

/* Addresses cost nothing, but some machines ration them. */
static void reserve_arena(void)
{
    for (int shift = WIDEST_SLOT_SHIFT; shift >= NARROWEST_SLOT_SHIFT; shift--) {
        size_t span = (size_t)REGION_SLOTS << shift;
        void *base = map(NULL, span, PROT_NONE);
        if (base) {
            regions_arena.base = (uintptr_t)base;
            regions_arena.span = span;
            regions_arena.slot_shift = shift;
            return;
        }
    }
    explain_not_emulated(0, "a machine with so little address space (see ulimit -v)");
}

static size_t history_bytes(const struct region *region)
{
    return ((region->room >> region->cell_shift) + 1) * sizeof(struct cell);
}

static void drop_history(struct region *region)
{
    if (region->cells)
        munmap(region->cells, history_bytes(region));
    region->cells = NULL;
}

static void describe(struct region *region, enum region_kind kind, void *start, size_t bytes,
                     const char *name)
{
    bool is_shared = kind == REGION_SHARED || kind == REGION_DYNAMIC_SHARED;
    *region = (struct region){.start = start,
                              .open_words = is_shared ? 0 : bytes / 4,
                              .cell_shift = 2,
                              .is_shared = is_shared,
                              .kind = kind,
                              .bytes = bytes,
                              .room = bytes,
                              .layout = {.element_bytes = sizeof(float), .rank = 1}};
    TEXT_SET(region->name, "%s", name);
    region->cells = must_map(NULL, history_bytes(region), PROT_READ | PROT_WRITE);
}

static int free_slot(uintptr_t pc)
{
    for (int tried = 0; tried < REGION_SLOTS; tried++) {
        int slot = next_slot;
        next_slot = (next_slot + 1) % REGION_SLOTS;
        if (!regions_is_live(&regions_arena.slots[slot]))
            return slot;
    }
    explain_not_emulated(pc, "thousands of allocations at once");
}

/* A file of poison is mapped over and over, so only the pages that are written cost memory. */
static bool poison_lazily(const struct region *region)
{
    static int file = -1;
    if (file < 0) {
        file = memfd_create("poison", MFD_CLOEXEC);
        char *start = file < 0 || ftruncate(file, POISON_BYTES) != 0
                          ? MAP_FAILED
                          : mmap(NULL, POISON_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        if (start == MAP_FAILED) {
            close(file);
            file = -1;
            return false;
        }
        regions_poison(&(struct region){.start = start, .bytes = POISON_BYTES});
        munmap(start, POISON_BYTES);
    }
    for (size_t at = 0; at < region->bytes; at += POISON_BYTES)
        if (mmap(region->start + at, region->bytes - at < POISON_BYTES ? region->bytes - at : POISON_BYTES,
                 PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file, 0) == MAP_FAILED)
            return false;
    return true;
}

struct region *regions_allocate(enum region_kind kind, size_t bytes, const char *name, uintptr_t pc)
{
    if (!regions_arena.span)
        reserve_arena();
    size_t width = (size_t)1 << regions_arena.slot_shift;
    if (bytes > width / 8 * 7)
        explain_not_emulated(pc, phrase_of("an allocation of %zu MB", bytes >> 20).text);

    /* Neighbours start at different places in their slots, or a negative index that wrapped round as an
     * unsigned int would land in the next region. */
    int slot = free_slot(pc);
    size_t inset = (bytes > width / 4 ? width / 16 : width / 2 + slot % 4 * (width / 16)) & ~(size_t)0xffff;
    void *start = must_map((char *)regions_arena.base + slot * width + inset, bytes, PROT_READ | PROT_WRITE);
    struct region *region = &regions_arena.slots[slot];
    describe(region, kind, start, bytes, name);
    region->allocated_at = explain_site(pc);
    region->starts_unwritten = true;
    if (!device.is_unchecked && !device.sampling && (bytes < LARGE_REGION || !poison_lazily(region)))
        regions_poison(region);
    return region;
}

struct region *regions_lend(const struct sink_buffer *buffer)
{
    struct region *region = regions_allocate(REGION_DEVICE, buffer->bytes, buffer->name, 0);
    if (!device.sampling || !buffer->is_output || buffer->is_input)
        memcpy(region->start, buffer->start, buffer->bytes);
    region->is_lent = true;
    region->starts_unwritten = false;
    region->type = buffer->type;
    region->layout = (struct gemu_layout){buffer->element_bytes, buffer->columns ? 2 : 1, {buffer->columns}};
    region->is_input = !buffer->is_output;
    if (region->is_input)
        drop_history(region); /* what nobody may write cannot race */
    return region;
}

struct region *regions_adopt(enum region_kind kind, void *start, size_t bytes, const char *name, uintptr_t pc)
{
    int index = 0;
    while (index < adopted_count && !adopted[index].freed)
        index++;
    if (index == MAX_ADOPTED)
        explain_not_emulated(pc, "hundreds of __device__ variables or registered buffers");
    adopted_count += index == adopted_count;
    describe(&adopted[index], kind, start, bytes, name);
    return &adopted[index];
}

struct region *regions_find(const void *address)
{
    struct region *region = regions_slot(address);
    for (int i = 0; !region && i < adopted_count; i++)
        if (!adopted[i].freed && regions_holds(&adopted[i], address, 1))
            region = &adopted[i];
    return region;
}

bool regions_is_mapped(const void *address)
{
    char *page = (char *)address - (uintptr_t)address % (uintptr_t)getpagesize();
    return msync(page, 1, MS_ASYNC) == 0 || errno != ENOMEM;
}

void regions_free(struct region *region, uintptr_t pc)
{
    drop_history(region);
    if (regions_slot(region->start))
        must_map(region->start, region->bytes, PROT_NONE);
    region->open_words = 0;
    region->freed = true;
    region->freed_at = explain_site(pc);
}

void regions_poison(struct region *region)
{
    uint32_t *words = (uint32_t *)region->start;
    for (size_t i = 0; i < (region->bytes + 3) / 4; i++)
        words[i] = device.sampling ? 0 : POISON_WORD; /* a sample leaves gaps, and 0 is a safe index */
}

void regions_refine(struct region *region)
{
    struct region coarse = *region;
    region->cell_shift = 0;
    region->open_words = 0;
    region->cells = must_map(NULL, history_bytes(region), PROT_READ | PROT_WRITE);
    static const struct cell blank;
    for (size_t i = 0; i < region->bytes; i++)
        if (memcmp(&coarse.cells[i / 4], &blank, sizeof blank) != 0) /* untouched pages stay unmapped */
            region->cells[i] = coarse.cells[i / 4];
    drop_history(&coarse);
}

struct phrase regions_name(const struct region *region, const void *address)
{
    const struct gemu_layout *layout = &region->layout;
    long offset = (long)((uintptr_t)address - (uintptr_t)region->start), size = (long)layout->element_bytes;
    long index = (offset < 0 ? offset - size + 1 : offset) / size;
    long columns = (long)layout->inner[0], depth = (long)layout->inner[1];
    bool inside = regions_holds(region, address, 1);
    if (inside && layout->rank == 0)
        return phrase_of("%s", region->name);
    if (inside && layout->rank == 2)
        return phrase_of("%s[%ld][%ld]", region->name, index / columns, index % columns);
    if (inside && layout->rank == 3)
        return phrase_of("%s[%ld][%ld][%ld]", region->name, index / depth / columns, index / depth % columns,
                         index % depth);
    return phrase_of("%s[%ld]", region->name, index);
}
