/* What the judge and a runner say to each other, in frames (base/channel.h). Every rank has its own channel.
 *
 *   runner: HELLO
 *   judge:  CALL, then to rank 0 one DATA a buffer      runner: READY
 *   judge:  GO                                          runner: DONE, one DATA an output, COUNT..., END
 *
 * FINDING, WAITING and TRACE may come at any time after GO. A runner ends when its channel closes. */
#pragma once
#include "base/element.h"
#include "finding/sink.h"
#include "finding/sink_buffers.h"

#include <stdint.h>

#define PROTOCOL_ADDRESS "GEMMLAB_ADDRESS" /* environment: where the judge listens */
#define PROTOCOL_TOKEN "GEMMLAB_TOKEN"     /* environment: what HELLO must hold */
#define PROTOCOL_WATCH_STALLS                                                    \
    "GEMMLAB_WATCH_STALLS" /* set where threads are to be watched for a deadlock \
                            */

/* Environment, for the emulator: "ADDRESS:REGISTERS,STACK ..." of each kernel that nvcc has told of. */
#define PROTOCOL_KERNELS "GEMMLAB_KERNELS"
#define PROTOCOL_CARD "GEMMLAB_CARD" /* likewise: the text of a card's file */

/* The code of a finding that blames the machine and not the student. */
#define PROTOCOL_MACHINE_FAULT "machine-fault"

/* The name of the counts that a sampled call sends. */
#define PROTOCOL_SAMPLE "sample"

/* What ranks print comes through their launcher, perhaps late. This tells the judge that it has it all. */
#define PROTOCOL_SIGN_OFF '\036'

/* Sent to a runner that is out of time. It answers with a finding that says where it is. */
#define PROTOCOL_WHERE_SIGNAL SIGXCPU

/* In the environment, for `make debug`: see debugged.h. */
#define PROTOCOL_DEBUGGED "GEMMLAB_DEBUGGED"           /* the rank that is under gdb */
#define PROTOCOL_TAPE "GEMMLAB_TAPE"                   /* a path, to which each rank adds its number */
#define PROTOCOL_MOMENT "GEMMLAB_MOMENT"               /* at which to stop */
#define PROTOCOL_STOP_IF_STUCK "GEMMLAB_STOP_IF_STUCK" /* set if a deadlock is expected */

enum { MAX_DIMS = 4, MAX_BUFFERS = 8, MAX_SCALARS = 8, MAX_ENTRIES = 6 };

enum frame_type {
    FRAME_HELLO = 1,
    FRAME_CALL,
    FRAME_DATA,
    FRAME_READY,
    FRAME_GO,
    FRAME_DONE,
    FRAME_COUNT,
    FRAME_END,
    FRAME_FINDING,
    FRAME_WAITING, /* a struct waiting */
    FRAME_TRACE,   /* one of the structs of finding/trace.h */
};

struct hello {
    char token[24];
    int32_t rank, ranks;
    int32_t cores; /* of its machine; a launcher may have pinned it to fewer */
    char host[64];
    char description[128]; /* of the GPU */
    char library[128];     /* a yardstick's version and kernel */
    char fault[256];       /* why this machine cannot run it; empty if it can */
    int32_t gpu_arch;      /* 90 for sm_90 */
    double peak_gflops, peak_gbytes;
};

struct buffer_request {
    char name[16];
    uint64_t bytes;
    uint32_t element_bytes, columns; /* to name an element as a[row][column] */
    uint32_t is_output;              /* it may be written, and is sent back */
    uint32_t is_input;               /* for an output: it holds an input on entry, and not poison */
    uint32_t type;                   /* enum element_type */
};

enum call_flag {
    CALL_ON_DEVICE = 1 << 0, /* the entry takes device pointers */
    CALL_TIMED = 1 << 1,
    CALL_COUNTED = 1 << 2,      /* send COUNT frames */
    CALL_CACHED = 1 << 3,       /* and simulate the CPU's caches */
    CALL_REHEARSED = 1 << 4,    /* a GPU first repeats the last such call, untimed, on that one's inputs */
    CALL_IDLE_KERNELS = 1 << 5, /* the emulator skips every launch */
    CALL_IDLE_LIBRARY = 1 << 6, /* its cuBLAS writes no product and no inverse */
    CALL_UNTRACED = 1 << 7,     /* a counted call sends nothing for the pictures, which saves time */
    CALL_ESTIMATED = 1 << 16,   /* the emulator runs a sample, to estimate the time; no output comes back */
    CALL_IN_ORDER = 1 << 17,    /* that sample is of the first blocks, whole */
    CALL_BLANK = 1 << 18,       /* no DATA is sent for it either: the buffers hold zeros */
    CALL_SPOT_CHECK = 1 << 24,  /* the emulator runs a few blocks of each launch, and checks them */
    CALL_STRICT = 1 << 25,      /* and times out where a finding might be due to that */
    CALL_MAY_DECLINE = 1 << 26, /* it stops with slow-to-check at a launch that would take too long */
    CALL_ORDERLY = 1 << 20,     /* where messages race, the lowest rank's wins */
    CALL_REPEATED = 1 << 12,    /* a CPU times many calls, if they are short; never for code that is marked */
    CALL_SAMPLED = 1 << 13,     /* send a COUNT for each place where a timer finds the code */
    CALL_SKEWED = 1 << 14,      /* see struct run */
    CALL_SIGNS_OFF = 1 << 15,   /* each rank prints PROTOCOL_SIGN_OFF last */
};

/* An argument that is neither a size nor an array. Every rank gets it. */
union scalar {
    int64_t whole;
    double real;
};

struct call {
    uint32_t entry, flags;
    int32_t dims[MAX_DIMS];
    union scalar scalars[MAX_SCALARS];
    uint32_t buffer_count;
    struct buffer_request buffers[MAX_BUFFERS];
};

/* False if it overwrites one of its inputs. */
static inline bool call_can_repeat(const struct call *call)
{
    for (unsigned i = 0; i < call->buffer_count; i++)
        if (call->buffers[i].is_output && call->buffers[i].is_input)
            return false;
    return true;
}

struct done {
    double seconds;
};

/* A struct sink_finding with the name of its code, which may be a lab's own. Runners are linked at fixed
 * addresses, so that the judge can find the lines of its sites. */
struct runner_finding {
    uint32_t severity;
    char code[32];
    char message[400];  /* "{line}" stands for the line of `other`, "{variable}" for what `site` writes */
    char evidence[600]; /* likewise; may hold several lines */
    struct site site, other;
    int32_t line;   /* used if `site` names no line */
    char hint[200]; /* empty for the code's usual one */
    int32_t rank;
    uint64_t moment; /* as in struct sink_finding */
};

/* Counts with one name are summed, over sites and ranks. */
struct count {
    char name[40];
    uint64_t address; /* as in struct site, or 0 */
    double value;
};
