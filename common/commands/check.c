/* `make labN`: checks one file, prints the verdict, and writes the report. */
#include "judge/check.h"
#include "base/files.h"
#include "commands/commands.h"
#include "report/report.h"
#include "report/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool printed_early;

static void print_before_timing(const struct verdict *verdict)
{
    terminal_print_correctness(verdict);
    printf("Every result is right.\n\n");
    fflush(stdout);
    printed_early = true;
}

int command_exit_status(const struct verdict *verdict)
{
    if (verdict->status == VERDICT_FAULT)
        return EXIT_FAULT;
    bool was_not_run = false;
    for (int i = 0; i < verdict->finding_count; i++)
        was_not_run |=
            verdict->findings[i].severity == SEVERITY_UNSUPPORTED && !strcmp(verdict->backend, "emu");
    return verdict_has_error(verdict) || was_not_run ? EXIT_MISTAKE : EXIT_RIGHT;
}

/* Relative to the current folder, if it lies below it. */
static const char *shortened(const char *path)
{
    char here[PATH_MAX];
    bool is_below = getcwd(here, sizeof here) && text_starts(path, here) && path[strlen(here)] == '/';
    return is_below ? path + strlen(here) + 1 : path;
}

int command_check(const struct lab *lab, struct settings *settings)
{
    struct verdict *verdict = must_alloc(sizeof *verdict);
    struct text source = {0};
    check_run(lab, settings, print_before_timing, verdict, &source);

    char folder[PATH_MAX], page[PATH_MAX];
    TEXT_SET(folder, settings->out ? "%s" : "%s/reports",
             settings->out ? settings->out : workspace_build_folder());
    TEXT_SET(page, "%s/%s.html", folder, settings->out ? "report" : lab->name);
    bool has_page = settings->out || verdict->status != VERDICT_FAULT;
    bool written =
        !has_page ||
        (files_make_folders(folder) &&
         (settings->out ? report_write_alone(verdict, &source, folder)
                        : report_write_with_history(verdict, &source, folder, !settings->solution)));
    if (!written)
        fprintf(stderr, "gemmlab: cannot write the report in %s: %s.\n", folder, strerror(errno));

    if (!printed_early)
        terminal_print_correctness(verdict);
    terminal_print_rest(verdict, printed_early,
                        has_page && written && !settings->sandbox ? shortened(page) : NULL);
    int status = !written && settings->out ? EXIT_FAULT : command_exit_status(verdict);
    text_free(&source);
    free(verdict);
    return status;
}
