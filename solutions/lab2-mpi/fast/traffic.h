/* All the messages that a rank has under way. MPI moves them only while it is being called, so the arithmetic
 * stops now and then to nudge them: without that, a "non-blocking" transfer would happen in the final wait.
 */
#pragma once
#include <mpi.h>
#include <stdlib.h>

struct traffic {
    MPI_Request *requests;
    int count;
};

static inline struct traffic traffic_new(int most)
{
    MPI_Request *requests = malloc(sizeof(MPI_Request) * most);
    if (!requests)
        abort();
    return (struct traffic){requests, 0};
}

static inline MPI_Request *traffic_add(struct traffic *traffic)
{
    traffic->requests[traffic->count] = MPI_REQUEST_NULL;
    return &traffic->requests[traffic->count++];
}

static inline void traffic_nudge(struct traffic *traffic)
{
    int done;
    MPI_Testall(traffic->count, traffic->requests, &done, MPI_STATUSES_IGNORE);
}

static inline void traffic_finish(struct traffic *traffic)
{
    MPI_Waitall(traffic->count, traffic->requests, MPI_STATUSES_IGNORE);
    free(traffic->requests);
}
