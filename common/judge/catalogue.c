/* Every finding's code, with its hint. */
#include "judge/catalogue.h"

#include <string.h>

const struct catalogue_entry catalogue[] = {
    /* Errors */
    {"not-written", "the handout's first task is the place to start."},
    {"compile-error", "mend this error first; later ones often follow from it."},
    {"forbidden-call", "the handout lists what this lab allows."},
    {"crash", "follow your code by hand up to this point, for the sizes shown."},
    {"timeout", "what is meant to end this loop or this wait, and does it for the sizes shown?"},
    {"out-of-memory", "how many bytes does each allocation ask for, and how often is it made?"},
    {"too-much-output", "move the printing out of the loops, or print only for small sizes."},
    {"out-of-bounds", "for the sizes shown, work out by hand what this touches, and what memory is there."},
    {"misaligned-access",
     "a wide access needs an address that is a multiple of its size. Is every row's start?"},
    {"input-modified", "if you need a rearranged input, make a copy of your own."},
    {"output-unwritten", "who is meant to compute these cells, when the sizes do not divide evenly?"},
    {"output-not-cleared", "what does each sum start from?"},
    {"transposed", "in row-major order, which index is multiplied by the length of a row?"},
    {"dimensions-mixed", "write down how many rows and columns each of the three matrices has."},
    {"sum-incomplete", "list the values that the innermost index takes, for this k."},
    {"low-precision", "look at the type of everything that holds a product or a sum."},
    {"misplaced-output", "where does each block start in c, and is that counted in rows or in elements?"},
    {"stale-result", "what does your code keep from one call to the next?"},
    {"impossible-time", "all of the work must be done inside the call."},
    {"wrong-result", "work the smallest case by hand, beside your code."},
    {"data-race", "should each thread have one of its own, or should one wait for the other?"},
    {"not-parallel", "what makes each worker take a different part of c?"},
    {"deadlock", "for each call that waits, find the call on another rank that is meant to answer it."},
    {"bad-mpi-call",
     "write down what each rank passes to this call, and compare that with what the call expects."},
    {"bad-launch", "print the grid and the block. What are their limits?"},
    {"bad-copy", "the order is destination, source, size in bytes, direction."},
    {"wrong-memory", "for each pointer, ask which side allocated it."},
    {"uninitialised-read", "who is meant to write this first, and does that always happen?"},
    {"divergent-barrier",
     "every thread of a block must reach the same barrier, even one with no cell to compute."},
    {"not-tiled", "how many threads of a block need the same element, and how many of them load it?"},
    {"row-major-operands", "what does a row-major matrix look like to code that reads it column by column?"},
    {"leading-dimension",
     "how many elements lie between the start of one column and the next, as cuBLAS sees it?"},
    {"bad-library-call", "compare each argument with the handout's table for this call."},
    {"batch-offset", "where does item i of the batch start, and is that counted in elements or in bytes?"},
    {"singular-unreported",
     "the call's status says only that it started. Where does it say how each matrix fared?"},
    {"library-unused", "this lab is about calling the library: let it do the arithmetic."},
    {"wrong-formula", "put your code beside the handout's formula, and compare them term by term."},
    {"wrong-bearing", "which part of the spectrum does each frame search, and has it been computed by then?"},
    {"column-major", "where does MATLAB keep A(2,1), and where does the library look for it?"},
    {"wrong-class", "which C type does each array really hold, and which does each pointer claim?"},
    {"missing-check", "what should the gateway ask, before it trusts this?"},
    {"needless-error", "which of your checks fires here, and should it?"},
    /* Neither right nor wrong */
    {"not-emulated", "this may well be right. A real GPU can check it: BACKEND=gpu."},
    /* Warnings */
    {"compiler-warning", "this warning nearly always points at a real mistake."},
    {"leftover", "delete what the harness does not need."},
    {"leak", "every allocation needs its free, on every path."},
    {"unchecked-launch", "a launch returns nothing. Which call tells you that it was refused?"},
    {"cache-unfriendly", "as the innermost loop runs, which addresses does it touch, one after another?"},
    {"not-blocked",
     "how long ago was this row last used, and would a smaller piece of it still be in the cache?"},
    {"imbalance", "count the pieces of work, and compare that with the number of workers."},
    {"lock-in-loop", "can you share out the work so that no two threads add to the same cell?"},
    {"many-regions",
     "starting a team takes microseconds. Which loop gives each thread the most work at once?"},
    {"needless-traffic", "which parts of a and b does each rank really read?"},
    {"many-messages", "each message has a fixed cost. Can one carry a whole block?"},
    {"needless-copy", "which matrices must go to the device, and which must come back?"},
    {"few-threads",
     "a GPU wants many thousands of threads. What is the smallest piece of c that one can own?"},
    {"uncoalesced",
     "which index changes from one thread of a warp to the next, and how far does it move the address?"},
    {"small-tiles", "each loaded element is used once for every row or column of the tile."},
    {"narrow-loads", "which four floats of a tile are neighbours in the matrix, and when are they aligned?"},
    {"bank-conflict", "work out the bank (word address modulo 32) that each thread of one warp touches."},
    {"unbatched", "each launch or copy costs microseconds, however little it does. Can one do for them all?"},
    {"not-fused", "which values does a thread need only for itself, and where could it keep them?"},
    {"repeated-setup", "this is slow, and its result could serve every call. Where can you keep it?"},
    {"wrong-error", "a caller catches an error by its id, and reads its message. The handout lists both."},
    {"step-not-done", "the handout's task says what to change."},
    {NULL, NULL},
};

const char *catalogue_hint(const char *code)
{
    for (const struct catalogue_entry *entry = catalogue; entry->code; entry++)
        if (strcmp(entry->code, code) == 0)
            return entry->hint;
    return "";
}
