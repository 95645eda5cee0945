/* CSV files as spreadsheets save them, and cells that are safe to open in one. */
#pragma once
#include "grading/support/failure.h"

struct cell {
    char *text;      /* without quotes and outer blanks */
    size_t from, to; /* where it lies in the file, so that it can be replaced and nothing else */
};

struct row {
    struct cell *cells;
    int count;
    int line;
};

struct sheet {
    const char *path;
    struct text bytes;
    char separator;
    struct row *rows; /* without the empty ones */
    int count;
};

/* Reads UTF-8 that is separated by commas, semicolons or tabs. Free the sheet either way. */
bool sheet_load(const char *path, struct sheet *sheet, struct failure *failure);
void sheet_free(struct sheet *sheet);

/* Empty if there is no such cell. */
const char *sheet_cell(const struct sheet *sheet, int row, int column);

/* The column of `row` with the earliest of the folded, blank-separated `names`, or -1. */
int sheet_column(const struct sheet *sheet, int row, const char *names);

/* Appends one cell and then `end`. Text that a spreadsheet would run as a formula gets a leading '. */
void sheet_put(struct text *file, const char *text, char end);
