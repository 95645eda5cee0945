/* The peer of MPI code: ScaLAPACK's psgemm on OpenBLAS, from matrices on rank 0 to a product on rank 0.
 * ScaLAPACK is column-major, so it is asked for the transpose, B' A'. It ships no C header. */
#include "base/files.h"
#include "base/text.h"
#include "runner/runner.h"

#include <dlfcn.h>
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>

enum { DESCRIPTOR = 9, TRIES = 2 };

int Csys2blacs_handle(MPI_Comm comm);
void Cblacs_gridinit(int *context, const char *order, int rows, int columns);
void Cblacs_gridinfo(int context, int *rows, int *columns, int *row, int *column);
void Cblacs_gridexit(int context);
int numroc_(const int *length, const int *block, const int *place, const int *first, const int *places);
void Cpsgemr2d(int rows, int columns, const float *from, int i, int j, const int *from_descriptor, float *to,
               int to_i, int to_j, const int *to_descriptor, int context);
void psgemm_(const char *, const char *, const int *m, const int *n, const int *k, const float *alpha,
             const float *a, const int *, const int *, const int *a_descriptor, const float *b, const int *,
             const int *, const int *b_descriptor, const float *beta, float *c, const int *, const int *,
             const int *c_descriptor);
char *openblas_get_config(void);

struct matrix {
    int rows, columns;
    int whole[DESCRIPTOR], spread[DESCRIPTOR]; /* as it lies on rank 0, and dealt in blocks over the grid */
    float *part;
};

/* All that can be prepared for a shape, so that the timed call only moves and multiplies. */
struct plan {
    int m, n, k, block, grid_rows;
    int root, grid; /* contexts; `root` is -1 on the other ranks */
    struct matrix a, b, c;
};

static struct plan chosen;

static struct matrix matrix_new(const struct plan *plan, int rows, int columns)
{
    int grid_rows, grid_columns, row, column, zero = 0;
    Cblacs_gridinfo(plan->grid, &grid_rows, &grid_columns, &row, &column);
    int own_rows = numroc_(&rows, &plan->block, &row, &zero, &grid_rows);
    int own_columns = numroc_(&columns, &plan->block, &column, &zero, &grid_columns);
    int stride = own_rows > 0 ? own_rows : 1;
    return (struct matrix){rows,
                           columns,
                           {1, plan->root, rows, columns, rows, columns, 0, 0, rows},
                           {1, plan->grid, rows, columns, plan->block, plan->block, 0, 0, stride},
                           must_alloc(sizeof(float) * stride * own_columns)};
}

static struct plan plan_new(int m, int n, int k, int block, int grid_rows, MPI_Comm comm)
{
    int ranks, system = Csys2blacs_handle(comm);
    MPI_Comm_size(comm, &ranks);
    struct plan plan = {m, n, k, block, grid_rows, system, system};
    Cblacs_gridinit(&plan.root, "R", 1, 1);
    Cblacs_gridinit(&plan.grid, "R", grid_rows, ranks / grid_rows);
    plan.a = matrix_new(&plan, k, m);
    plan.b = matrix_new(&plan, n, k);
    plan.c = matrix_new(&plan, n, m);
    return plan;
}

static void plan_free(struct plan *plan)
{
    if (!plan->block)
        return;
    free(plan->a.part);
    free(plan->b.part);
    free(plan->c.part);
    Cblacs_gridexit(plan->grid);
    if (plan->root >= 0)
        Cblacs_gridexit(plan->root);
}

static void deal(const struct plan *plan, const float *whole, const struct matrix *to)
{
    Cpsgemr2d(to->rows, to->columns, whole, 1, 1, to->whole, to->part, 1, 1, to->spread, plan->grid);
}

static void multiply(const struct plan *plan, const float *a, const float *b, float *c)
{
    const int one = 1;
    deal(plan, a, &plan->a);
    deal(plan, b, &plan->b);
    psgemm_("N", "N", &plan->n, &plan->m, &plan->k, &(float){1}, plan->b.part, &one, &one, plan->b.spread,
            plan->a.part, &one, &one, plan->a.spread, &(float){0}, plan->c.part, &one, &one, plan->c.spread);
    Cpsgemr2d(plan->n, plan->m, plan->c.part, 1, 1, plan->c.spread, c, 1, 1, plan->c.whole, plan->grid);
}

/* Rank 0's best time, which every rank gets, so that all choose alike. */
static double time_plan(const struct plan *plan, const float *a, const float *b, float *c, MPI_Comm comm)
{
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        MPI_Barrier(comm);
        double start = MPI_Wtime();
        multiply(plan, a, b, c);
        double seconds = MPI_Wtime() - start;
        best = i == 0 || seconds < best ? seconds : best;
    }
    MPI_Bcast(&best, 1, MPI_DOUBLE, 0, comm);
    return best;
}

/* Tries every grid that uses all the ranks, with each block size. */
static void choose_plan(int m, int n, int k, const float *a, const float *b, float *c, MPI_Comm comm)
{
    int ranks;
    double least = 0;
    MPI_Comm_size(comm, &ranks);
    for (int grid_rows = 1; grid_rows <= ranks; grid_rows++)
        for (int block = 32; block <= 1024 && ranks % grid_rows == 0; block *= 2) {
            struct plan plan = plan_new(m, n, k, block, grid_rows, comm);
            double seconds = time_plan(&plan, a, b, c, comm);
            bool is_best = least == 0 || seconds < least;
            plan_free(is_best ? &chosen : &plan);
            if (is_best) {
                chosen = plan;
                least = seconds;
            }
        }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c, MPI_Comm comm)
{
    if (chosen.m != m || chosen.n != n || chosen.k != k)
        choose_plan(m, n, k, a, b, c, comm);
    multiply(&chosen, a, b, c);
}

static void start(struct hello *hello)
{
    Dl_info library; /* its version stands only in its file's name */
    char path[PATH_MAX];
    bool is_known = dladdr(dlsym(RTLD_NEXT, "psgemm_"), &library) && realpath(library.dli_fname, path);
    TEXT_SET(hello->library, "%s on %s", is_known ? files_name(path) : "ScaLAPACK", openblas_get_config());
}

static void tell_choice(const struct call *call)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0 && (call->flags & CALL_COUNTED)) {
        runner_count("block", 0, chosen.block);
        runner_count("grid rows", 0, chosen.grid_rows);
    }
}

__attribute__((constructor)) static void add(void)
{
    static const struct instrument scalapack = {.start = start, .after_call = tell_choice};
    runner_add_instrument(&scalapack);
}
