/* The ranks as a grid, and the blocks of a matrix that fall to them. */
#pragma once
#include <mpi.h>

struct grid {
    MPI_Comm all;
    int rank, rows, columns; /* rank = row * columns + column */
    int row, column;
};

/* The indices from `first` on. */
struct span {
    int first, count;
};

struct block {
    struct span rows, columns;
};

/* Part number `part` of `length` indices. Parts differ by at most one, and may be empty. */
static inline struct span share(int length, int part, int parts)
{
    int first = (int)((long)length * part / parts);
    return (struct span){first, (int)((long)length * (part + 1) / parts) - first};
}

/* A rank receives m / rows + n / columns floats for each index of the sum, so this picks the grid whose
 * blocks of C are nearest to square. A tie goes to more rows, since whole rows lie together in memory. */
static inline struct grid grid_new(int m, int n, MPI_Comm comm)
{
    int rank, ranks, best = 1;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    for (int rows = 2; rows <= ranks; rows++)
        if (ranks % rows == 0 &&
            (long)m * (ranks / rows) + (long)n * rows <= (long)m * (ranks / best) + (long)n * best)
            best = rows;
    int columns = ranks / best;
    return (struct grid){comm, rank, best, columns, rank / columns, rank % columns};
}

/* Of a block's first element, in a matrix whose rows are `stride` apart. */
static inline long block_offset(struct block block, int stride)
{
    return (long)block.rows.first * stride + block.columns.first;
}

static inline int block_floats(struct block block)
{
    return block.rows.count * block.columns.count;
}

/* Lets MPI read or write a block where it lies, with no copy of ours. The caller frees it. */
static inline MPI_Datatype block_type(struct block block, int stride)
{
    MPI_Datatype type;
    MPI_Type_vector(block.rows.count, block.columns.count, stride, MPI_FLOAT, &type);
    MPI_Type_commit(&type);
    return type;
}
