/* The runner's main loop: take a call from the judge, make it, send back the outputs. */
#include "base/channel.h"
#include "base/text.h"
#include "runner/crash.h"
#include "runner/guard.h"
#include "runner/runner.h"

#include <execinfo.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MAX_INSTRUMENTS = 8 };

/* Signal handlers and sanitizer hooks report through these, and cannot be handed anything. */
static int channel = -1;
static pthread_mutex_t sending = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct hello self = {.ranks = 1};
static const struct instrument *instruments[MAX_INSTRUMENTS];
static int instrument_count;

extern char __executable_start[] __attribute__((weak)), etext[] __attribute__((weak));
static uintptr_t code_start = (uintptr_t)__executable_start, code_end = (uintptr_t)etext;

void runner_add_instrument(const struct instrument *instrument)
{
    instruments[instrument_count++] = instrument;
}

void runner_send(enum frame_type type, const void *payload, size_t bytes)
{
    pthread_mutex_lock(&sending);
    if (!channel_send(channel, type, payload, bytes))
        _exit(1);
    pthread_mutex_unlock(&sending);
}

void runner_report(const struct runner_finding *finding)
{
    if (finding->severity == SEVERITY_WARNING) {
        runner_send(FRAME_FINDING, finding, sizeof *finding);
        return;
    }
    pthread_mutex_lock(&sending); /* for good: the first thread to fail has the last word */
    if (ftrylockfile(stdout) == 0)
        fflush_unlocked(stdout);
    runner_send(FRAME_FINDING, finding, sizeof *finding);
    /* If a rank ended now, its launcher would print a page of complaints. The judge ends us. */
    channel_receive(channel, 0, NULL, 0);
    _exit(1);
}

void runner_count(const char *name, uint64_t address, double value)
{
    struct count count = {.address = address, .value = value};
    TEXT_SET(count.name, "%s", name);
    runner_send(FRAME_COUNT, &count, sizeof count);
}

void runner_set_code(uintptr_t start, uintptr_t end)
{
    code_start = start;
    code_end = end;
}

struct site runner_site(void)
{
    void *stack[48];
    int depth = backtrace(stack, COUNT_OF(stack)), kept = 0;
    struct site site = {0};
    for (int i = 1; i < depth && kept < MAX_FRAMES; i++) /* the libraries' frames name no line */
        if ((uintptr_t)stack[i] > code_start && (uintptr_t)stack[i] < code_end)
            site.frames[kept++] = (uintptr_t)stack[i] - 1;
    return site;
}

static void receive_buffers(const struct call *call, void **buffers)
{
    guard_prepare(call, buffers);
    for (unsigned i = 0; i < call->buffer_count; i++)
        if (!channel_receive(channel, FRAME_DATA, buffers[i], call->buffers[i].bytes))
            _exit(1);
    guard_seal();
}

static void serve(const struct call *call)
{
    void *originals[MAX_BUFFERS] = {0}, *buffers[MAX_BUFFERS];
    if (self.rank == 0)
        receive_buffers(call, originals);
    for (int i = 0; i < MAX_BUFFERS; i++)
        buffers[i] = originals[i];
    if (binding_prepare)
        binding_prepare(call, originals);
    host_before_call(call, buffers);
    runner_send(FRAME_READY, NULL, 0);
    if (!channel_receive(channel, FRAME_GO, NULL, 0))
        _exit(1);

    for (int i = 0; i < instrument_count; i++)
        if (instruments[i]->before_call)
            instruments[i]->before_call(call);
    crash_on_exit(true);
    struct done done = {host_call(call, buffers)};
    crash_on_exit(false);
    runner_send(FRAME_DONE, &done, sizeof done);

    for (int i = 0; i < instrument_count; i++)
        if (instruments[i]->after_call)
            instruments[i]->after_call(call);
    host_after_call(call, buffers, originals);
    if (binding_finish)
        binding_finish(call, originals);
    guard_check();
    for (unsigned i = 0; self.rank == 0 && i < call->buffer_count; i++)
        if (call->buffers[i].is_output)
            runner_send(FRAME_DATA, originals[i], call->buffers[i].bytes);
    fflush(stdout);
    runner_send(FRAME_END, NULL, 0);
}

int main(void)
{
    const char *address = getenv(PROTOCOL_ADDRESS), *token = getenv(PROTOCOL_TOKEN);
    if (!address || !token) {
        fputs("This runner is started by the judge: use `make labN`.\n", stderr);
        return 2;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    TEXT_SET(self.token, "%s", token);
    gethostname(self.host, sizeof self.host - 1);
    self.cores = (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
    host_start(&self);
    for (int i = 0; i < instrument_count; i++)
        if (instruments[i]->start)
            instruments[i]->start(&self);

    channel = channel_connect(address);
    if (channel < 0) {
        fprintf(stderr, "The runner on %s cannot reach the judge at: %s\n", self.host, address);
        return 2;
    }
    crash_install(&self);
    runner_send(FRAME_HELLO, &self, sizeof self);
    for (struct call call; channel_receive(channel, FRAME_CALL, &call, sizeof call);)
        serve(&call);
    host_stop();
    return 0;
}
