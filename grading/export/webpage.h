/* Self-contained pages, for light and dark screens of any width. */
#pragma once
#include "report/html.h"

/* Appends a path as the value of an href. */
void webpage_link(struct text *page, const char *path);

/* Appends the start of a text file in a <pre>. */
void webpage_file(struct text *page, const char *path, size_t most);

void webpage_begin(struct text *page, const char *title);
void webpage_end(struct text *page);
