/* The files that a run leaves. */
#include "report/report.h"

#include <limits.h>

bool report_write_alone(const struct verdict *verdict, const struct text *source, const char *folder)
{
    char path[PATH_MAX];
    (void)source;
    TEXT_SET(path, "%s/verdict.txt", folder);
    return verdict_save(verdict, path);
}

bool report_write_with_history(const struct verdict *verdict, const struct text *source, const char *folder,
                               bool is_own_work)
{
    (void)is_own_work;
    return report_write_alone(verdict, source, folder);
}
