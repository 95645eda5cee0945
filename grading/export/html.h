/* Self-contained pages, for light and dark screens of any width. */
#pragma once
#include "base/text.h"

/* Like printf, but each %s is escaped: whatever a student wrote stays text. It also knows %d, %g, %.Nf and
 * %%. */
void html_printf(struct text *page, const char *format, ...) PRINTF_LIKE(2);

/* Appends a path as the value of an href. */
void html_link(struct text *page, const char *path);

/* Appends the start of a text file in a <pre>. */
void html_file(struct text *page, const char *path, size_t most);

void html_begin(struct text *page, const char *title);
void html_end(struct text *page);
