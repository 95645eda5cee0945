/* The emulated GPU's memory. Every allocation and every __shared__ array is a region, alone in a slot of
 * address space that is gigabytes wide: so a shift finds an address's region, even far out of bounds. */
#pragma once
#include "checkers/cuda/runtime/device/explain.h"
#include "finding/sink_buffers.h"

enum { REGION_SLOTS = 4096 };

enum region_kind {
    REGION_UNUSED,
    REGION_DEVICE,
    REGION_MANAGED,
    REGION_PINNED,
    REGION_CONSTANT,
    REGION_SHARED,
    REGION_DYNAMIC_SHARED,
};

/* A word's history, in the stamps of checks/stamps.h.
 * Two reads are enough: if a writer is not ordered after all readers, one of these is such a reader. */
struct cell {
    uint64_t write, atomic, first_read, last_read;
};

/* The stamp of a word that counts as written, and races with nothing. */
#define STAMP_LONG_AGO ((uint64_t)1)

struct region {
    /* What every access reads comes first. */
    _Alignas(512) char *start; /* so that a shift, too, finds a slot's struct */
    size_t open_words;         /* that a kernel may use without more ado: none, or all, with a cell each */
    struct cell *cells;        /* its history; NULL if read-only */
    int cell_shift;            /* 2 for a cell a word, 0 for a cell a byte */
    bool is_shared, is_input;
    bool starts_unwritten;
    bool is_open; /* of shared memory: the running block has used it */

    enum region_kind kind;
    bool freed, is_lent;    /* the second: it is a buffer that belongs to the caller */
    enum element_type type; /* if it is lent */
    size_t bytes, room;     /* dynamic shared memory has the bytes of each launch, in room for the most */
    char name[48];
    const char *second_name; /* of dynamic shared memory that the launch declares twice; or NULL */
    bool is_address_known;   /* of a variable: host code has asked for it */
    struct gemu_layout layout;
    struct site allocated_at, freed_at;
    unsigned run; /* the one that allocated it */
};

/* A copy or a fill of `height` rows, each of `width` bytes. */
struct copy {
    char *to;
    const char *from; /* NULL for a fill */
    size_t to_pitch, from_pitch, width, height;
    struct region *target, *source; /* NULL for ordinary host memory */
    bool is_async;
    uintptr_t pc;
};

/* What a copy, a fill or a library does to a run of bytes. */
struct bulk_access {
    struct region *region;
    const char *start;
    size_t bytes;
    enum access access;
    const char *values; /* that it will write, if they are known */
    bool is_awaited;    /* the call returns only when it is over */
};

struct arena {
    uintptr_t base, span; /* span is 0 until the first region */
    int slot_shift;
    struct region slots[REGION_SLOTS];
};

extern NEARBY struct arena regions_arena;

/* The slot that `address` lies in, which may be unused; NULL outside the arena. */
static inline struct region *regions_slot(const void *address)
{
    uintptr_t offset = (uintptr_t)address - regions_arena.base;
    return offset < regions_arena.span ? &regions_arena.slots[offset >> regions_arena.slot_shift] : NULL;
}

static inline bool regions_holds(const struct region *region, const void *address, size_t bytes)
{
    size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    return offset <= region->bytes && bytes <= region->bytes - offset;
}

/* The slot, or else the variable or registered host memory that holds `address`; or NULL. */
struct region *regions_find(const void *address);

/* Whether the process has any memory at `address`. */
bool regions_is_mapped(const void *address);

/* A new region, full of POISON_WORD. */
struct region *regions_allocate(enum region_kind kind, size_t bytes, const char *name, uintptr_t pc);

/* A device copy of a buffer, which the checked code may use but not free. */
struct region *regions_lend(const struct sink_buffer *buffer);

/* Makes a region of memory that lies outside the arena. */
struct region *regions_adopt(enum region_kind kind, void *start, size_t bytes, const char *name,
                             uintptr_t pc);

/* A freed slot remembers its region for as long as possible, to explain a use after free. */
void regions_free(struct region *region, uintptr_t pc);

void regions_poison(struct region *region);

/* Goes over to a cell a byte: neighbours may write the chars of one word without a race. */
void regions_refine(struct region *region);

static inline bool regions_is_live(const struct region *region)
{
    return region->kind != REGION_UNUSED && !region->freed;
}

/* True for an allocation that the checked code has made, and must free. */
static inline bool regions_is_owned(const struct region *region)
{
    return regions_is_live(region) && !region->is_lent && !region->is_shared;
}

/* False for host memory, which may be NULL here. */
static inline bool regions_is_device_only(const struct region *region)
{
    return region && region->kind != REGION_MANAGED && region->kind != REGION_PINNED;
}

/* "tile[2][5]" for an address inside; outside, a flat index such as "a[35]". */
struct phrase regions_name(const struct region *region, const void *address);
