/* The memory that a call's buffers live in: wide unmapped margins, read-only inputs, and poison in the slack.
 */
#pragma once
#include "runner/protocol.h"

#include <stdbool.h>
#include <stddef.h>

/* Makes the call's buffers, writable and aligned to 64 bytes. They replace those of the last call. */
void guard_prepare(const struct call *call, void **buffers);

/* Makes the inputs read-only. */
void guard_seal(void);

/* Reports a write that landed beside a buffer, too close for the margin to catch it. */
void guard_check(void);

/* The buffer in or near which `address` lies, or NULL. `offset` is in bytes from its start. */
const struct buffer_request *guard_find(const void *address, long *offset);
