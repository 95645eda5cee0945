/* CSV files, through libcsv. */
#include "grading/support/sheet.h"

#include "base/files.h"
#include "grading/support/spelling.h"

#include <csv.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MEGABYTES = 8, MAX_CELLS = 1000000 };
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf", NO_BREAK_SPACE[] = "\xc2\xa0";

struct reading {
    struct sheet *sheet;
    struct row row;
    size_t at, cell_start;
    int line, cell_count;
    bool row_has_text;
};

static char *trimmed(const char *text, size_t length)
{
    for (size_t blank = 1; blank && length; text += blank, length -= blank)
        blank = strchr(" \t", *text) ? 1 : length > 1 && !memcmp(text, NO_BREAK_SPACE, 2) ? 2 : 0;
    for (size_t blank = 1; blank && length; length -= blank)
        blank = strchr(" \t", text[length - 1])                               ? 1
                : length > 1 && !memcmp(text + length - 2, NO_BREAK_SPACE, 2) ? 2
                                                                              : 0;
    return text_format("%.*s", (int)length, text);
}

static void end_cell(void *text, size_t length, void *state)
{
    struct reading *reading = state;
    struct row *row = &reading->row;
    row->cells = must_realloc(row->cells, ((size_t)row->count + 1) * sizeof *row->cells);
    row->cells[row->count] =
        (struct cell){trimmed(length ? text : "", length), reading->cell_start, reading->at};
    reading->row_has_text |= *row->cells[row->count++].text != '\0';
    reading->cell_start = reading->at + 1;
    reading->cell_count++;
}

static void free_row(struct row *row)
{
    for (int i = 0; i < row->count; i++)
        free(row->cells[i].text);
    free(row->cells);
}

static void end_row(int terminator, void *state)
{
    struct reading *reading = state;
    struct sheet *sheet = reading->sheet;
    if (reading->row_has_text) {
        sheet->rows = must_realloc(sheet->rows, ((size_t)sheet->count + 1) * sizeof *sheet->rows);
        sheet->rows[sheet->count++] = reading->row;
    } else {
        free_row(&reading->row);
    }
    reading->row = (struct row){.line = reading->line + (terminator == '\n')};
    reading->row_has_text = false;
    reading->cell_start = reading->at + 1;
}

static void free_rows(struct sheet *sheet)
{
    for (int i = 0; i < sheet->count; i++)
        free_row(&sheet->rows[i]);
    free(sheet->rows);
    sheet->rows = NULL;
    sheet->count = 0;
}

/* libcsv gets one byte at a time, which tells us where each cell ends. */
static bool parse(struct sheet *sheet, char separator, struct failure *failure)
{
    const char *bytes = text_string(&sheet->bytes);
    size_t start = text_starts(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    struct reading reading = {.sheet = sheet, .row.line = 1, .at = start, .cell_start = start, .line = 1};
    struct csv_parser parser;
    free_rows(sheet);
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)(sheet->separator = separator));
    for (; reading.at < sheet->bytes.length && reading.cell_count < MAX_CELLS; reading.at++) {
        csv_parse(&parser, bytes + reading.at, 1, end_cell, end_row, &reading);
        reading.line += bytes[reading.at] == '\n';
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI); /* an open quote would swallow the other rows */
    bool closed = csv_fini(&parser, end_cell, end_row, &reading) == 0;
    csv_free(&parser);
    free_row(&reading.row);
    if (reading.cell_count >= MAX_CELLS)
        return FAILURE(failure, "%s has more than %d cells", sheet->path, MAX_CELLS);
    return closed ||
           FAILURE(failure, "%s:%d: a quotation mark is never closed", sheet->path, reading.row.line);
}

/* The one that splits most rows. Commas are last, since names and numbers hold them too. */
static char likely_separator(struct sheet *sheet)
{
    char best = ',';
    int most = 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        int split = 0;
        parse(sheet, *separator, &(struct failure){0});
        for (int i = 0; i < sheet->count; i++)
            split += sheet->rows[i].count > 1;
        if (split > most)
            most = split, best = *separator;
    }
    return best;
}

bool sheet_load(const char *path, struct sheet *sheet, struct failure *failure)
{
    *sheet = (struct sheet){.path = path};
    if (!files_read(path, MAX_MEGABYTES << 20, &sheet->bytes))
        return errno == EFBIG ? FAILURE(failure, "%s is larger than %d MB", path, MAX_MEGABYTES)
                              : FAILURE(failure, "cannot read %s: %s", path, strerror(errno));
    if (spelling_valid_length(text_string(&sheet->bytes), sheet->bytes.length) < sheet->bytes.length)
        return FAILURE(failure, "%s is not UTF-8 text: save it as \"CSV UTF-8\"", path);
    return parse(sheet, likely_separator(sheet), failure);
}

void sheet_free(struct sheet *sheet)
{
    free_rows(sheet);
    text_free(&sheet->bytes);
}

const char *sheet_cell(const struct sheet *sheet, int row, int column)
{
    bool exists = row >= 0 && row < sheet->count && column >= 0 && column < sheet->rows[row].count;
    return exists ? sheet->rows[row].cells[column].text : "";
}

int sheet_column(const struct sheet *sheet, int row, const char *names)
{
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        char name[100];
        length = strcspn(names, " ");
        TEXT_SET(name, "%.*s", (int)length, names);
        for (int column = 0; column < sheet->rows[row].count; column++)
            if (spelling_is_one_of(sheet_cell(sheet, row, column), name))
                return column;
    }
    return -1;
}

void sheet_put(struct text *file, const char *text, char end)
{
    struct text cell = {0};
    char first = text[strspn(text, " ")];
    text_printf(&cell, "%s", first && strchr("=+-@\t\r\n", first) ? "'" : "");
    spelling_append(&cell, text, strlen(text));
    if (strpbrk(cell.data, ",;\t\"\r\n")) {
        char *quoted = must_alloc(2 * cell.length + 2);
        text_append(file, quoted, csv_write(quoted, 2 * cell.length + 2, cell.data, cell.length));
        free(quoted);
    } else {
        text_append(file, cell.data, cell.length);
    }
    text_append(file, &end, 1);
    text_free(&cell);
}
