/* SHA-256, spelled as sha256sum spells it. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

struct digest {
    char hex[65];
};

struct digest digest_bytes(const void *bytes, size_t count);

/* Of an open file, from its start. */
struct digest digest_file(int file);
