/* The watch's state, its findings, and the errors that a gateway raises. */
#include "watch.h"

#include <stdio.h>

struct watch watch;

void watch_begin_call(void)
{
    watch.loads = watch.calls = watch.releases = 0;
    watch.called_at = watch.raised_at = (struct site){0};
    watch.has_raised = false;
    watch_forget_arrays();
}

void watch_report(enum severity severity, const char *code, struct site site, const char *format, ...)
{
    struct runner_finding finding = {.severity = severity, .site = site};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.message, sizeof finding.message, format, arguments);
    va_end(arguments);
    TEXT_SET(finding.code, "%s", code);
    runner_report(&finding);
}

void traced_mexErrMsgIdAndTxt(const char *id, const char *format, ...)
{
    char message[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    watch.has_raised = true;
    watch.raised_at = runner_site();
    mexErrMsgIdAndTxt(id, "%s", message);
}

void traced_mexErrMsgTxt(const char *message)
{
    watch.has_raised = true;
    watch.raised_at = runner_site();
    mexErrMsgTxt(message);
}

void host_explain_fault(int signal, const void *address, struct site site)
{
    if (watch.provocation)
        watch_report(SEVERITY_ERROR, "missing-check", site, "%s crashes Octave, and should raise an error",
                     watch.provocation);
    if (signal == 0)
        watch_explain_overrun(address, site);
}
