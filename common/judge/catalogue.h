/* Every finding's code, with a hint that does not give the answer away. docs/mistakes.md has a section for
 * each. */
#pragma once

struct catalogue_entry {
    const char *code, *hint;
};

extern const struct catalogue_entry catalogue[]; /* ends with a NULL code */

const char *catalogue_hint(const char *code);
