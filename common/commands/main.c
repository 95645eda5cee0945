/* The gemmlab program: gemmlab COMMAND [LAB] [NAME=value]... The Makefile's targets call it. */
#include "commands/commands.h"
#include "judge/queue.h"
#include "judge/workspace.h"
#include "report/progress.h"

#include <stdio.h>
#include <string.h>

static int command_labs(const struct lab *lab, struct settings *settings)
{
    (void)settings;
    for (int i = 0; i < lab_count(); i++) {
        lab = lab_at(i);
        printf("%s\t%s\t%s\t%s\t%g\t%s\n", lab->name, lab->folder, lab_source_name(lab),
               lab->entries[lab->timing.entry].name, lab->timing.target, lab->title);
    }
    return EXIT_RIGHT;
}

static const struct {
    const char *name;
    bool needs_lab;
    int (*run)(const struct lab *lab, struct settings *settings);
} commands[] = {
    {"check", true, command_check}, {"profile", true, command_profile}, {"bench", true, command_bench},
    {"demo", false, command_demo},  {"labs", false, command_labs},
};

static void clean_up(void)
{
    progress_clear();
    queue_leave();
    workspace_remove_open_folder();
}

static int refuse_lab(const char *name)
{
    fprintf(stderr,
            name ? "gemmlab: there is no lab named %s. The labs are:"
                 : "gemmlab: say which lab, with LAB=. The labs are:%.0s",
            name ? name : "");
    for (int i = 0; i < lab_count(); i++)
        fprintf(stderr, " %s", lab_at(i)->name);
    fprintf(stderr, "\n");
    return EXIT_FAULT;
}

int main(int argc, char **argv)
{
    struct settings settings = {0};
    char why[400];
    for (int i = 2; i < argc; i++) {
        if (i == 2 && !strchr(argv[i], '=')) {
            settings.lab = argv[i];
        } else if (!settings_take(&settings, argv[i], why, sizeof why)) {
            fprintf(stderr, "gemmlab: %s.\n", why);
            return EXIT_FAULT;
        }
    }
    for (int i = 0; argc > 1 && i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) != 0)
            continue;
        const struct lab *lab = settings.lab ? lab_find(settings.lab) : NULL;
        if (commands[i].needs_lab && !lab)
            return refuse_lab(settings.lab);
        spawn_init(clean_up);
        return commands[i].run(lab, &settings);
    }
    fputs("usage: gemmlab check|profile|bench LAB [NAME=value]...\n       gemmlab demo|labs\n", stderr);
    return EXIT_FAULT;
}
