/* Storage for __shared__ declarations, and the limit on its size. */
#include "checkers/cuda/runtime/device/shared.h"

#include <stdlib.h>
#include <string.h>

static struct region *opened[REGION_SLOTS];
static int opened_count;
static size_t opened_static_bytes;
static bool is_dynamic_named; /* in this block */

/* All `extern __shared__` arrays are the same memory, as on a GPU. */
static struct region *dynamic_region(uintptr_t pc)
{
    static struct region *region;
    if (!region)
        region = regions_allocate(REGION_DYNAMIC_SHARED, MOST_SHARED_BYTES, "", pc);
    return region;
}

void *gemu_shared(void **slot, const char *name, size_t bytes, const struct gemu_layout *layout)
{
    if (*slot && bytes)
        return *slot;
    if (bytes > USUAL_SHARED_BYTES)
        explain_fail(CODE_COMPILE_ERROR, CALLER, "nvcc refuses such a kernel.",
                     "%s takes %zu bytes, but a block's __shared__ variables may take %d", name, bytes,
                     USUAL_SHARED_BYTES);
    struct region *region =
        bytes ? regions_allocate(REGION_SHARED, bytes, name, CALLER) : dynamic_region(CALLER);
    if (bytes || !is_dynamic_named) {
        TEXT_SET(region->name, "%s", name);
        region->layout = *layout;
        region->second_name = NULL;
    } else if (strcmp(region->name, name) != 0) {
        region->second_name = name;
    }
    is_dynamic_named |= !bytes;
    return *slot = region->start;
}

static void check_total(const struct region *region)
{
    size_t dynamic = device.launch->shared_bytes;
    bool asked = device.kernel->shared_limit > 0;
    size_t limit = asked ? MOST_SHARED_BYTES : USUAL_SHARED_BYTES;
    if (opened_static_bytes > USUAL_SHARED_BYTES)
        explain_fail(CODE_COMPILE_ERROR, region->allocated_at.frames[0], "nvcc refuses such a kernel.",
                     "with %s, a block's __shared__ variables take %zu bytes, but may take %d", region->name,
                     opened_static_bytes, USUAL_SHARED_BYTES);
    if (opened_static_bytes + dynamic > limit)
        explain_fail(
            CODE_BAD_LAUNCH, device.launch_pc, NULL,
            "with %s, a block needs %zu bytes of static and %zu of dynamic shared memory, but may have %zu",
            region->name, opened_static_bytes, dynamic, limit);
}

void shared_open(struct region *region)
{
    if (region->kind == REGION_DYNAMIC_SHARED) {
        region->bytes = device.launch->shared_bytes;
    } else {
        opened_static_bytes += region->bytes;
        check_total(region);
    }
    if (opened_static_bytes > device.static_shared_bytes)
        device.static_shared_bytes = opened_static_bytes;
    regions_poison(region);
    region->is_open = true;
    region->open_words = region->cell_shift ? region->bytes / 4 : 0;
    opened[opened_count++] = region;
}

void shared_end_block(void)
{
    while (opened_count > 0) {
        struct region *region = opened[--opened_count];
        region->is_open = false;
        region->open_words = 0;
    }
    opened_static_bytes = 0;
    is_dynamic_named = false;
}

struct shared_copy {
    struct shared_copy *next;
    struct region *region;
    char contents[];
};

struct shared_copy *shared_set_aside(void)
{
    struct shared_copy *first = NULL;
    for (int i = 0; i < opened_count; i++) {
        struct shared_copy *copy = must_alloc(sizeof *copy + opened[i]->bytes);
        *copy = (struct shared_copy){first, opened[i]};
        memcpy(copy->contents, opened[i]->start, opened[i]->bytes);
        first = copy;
    }
    shared_end_block();
    return first;
}

void shared_bring_back(struct shared_copy *copy)
{
    for (struct shared_copy *next; copy; copy = next) {
        next = copy->next;
        shared_open(copy->region);
        memcpy(copy->region->start, copy->contents, copy->region->bytes);
        free(copy);
    }
}
