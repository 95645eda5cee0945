/* The platforms whose downloads we read. */
#pragma once
#include "grading/intake/layout.h"

struct platform {
    const char *name;
    /* `top` is the first part of `path`. It returns false if that is not named as this platform names it. */
    bool (*read)(const char *top, const char *path, const char *prefix, struct origin *origin);
};

enum { PLATFORM_COUNT = 5 };

/* The most particular first. The last is the plain folder, which fits anything. */
extern const struct platform platforms_all[PLATFORM_COUNT];
