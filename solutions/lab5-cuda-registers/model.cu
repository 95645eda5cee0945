/* Lab 5, the model answer: tiles for block, warp and thread; loads of four floats; two buffers. */

enum {
    ROWS = 64, /* a block's tile of C. With 128 rows, a middling C has too few tiles to share out evenly */
    COLUMNS = 128,
    DEPTH = 16, /* of a phase: 1024 multiply-adds for each thread, to hide the next phase's loads behind */
    CELLS = 8,  /* a thread sums 8 x 8 cells, as four squares of 4 x 4 */
    THREADS = ROWS * COLUMNS / (CELLS * CELLS),
    RESIDENT = 3, /* blocks on a multiprocessor, which allows a thread 168 registers */

    LANES_DOWN = 4, /* a warp's threads lie 4 x 8 over each quarter of its 32 x 64 cells */
    LANES_ACROSS = 8,
    WARPS_ACROSS = COLUMNS / (LANES_ACROSS * CELLS),

    A_STEP = 4 * THREADS / ROWS, /* how far along k the block gets, with one load by each thread */
    B_STEP = 4 * THREADS / COLUMNS,
};

/* A is transposed, so that one load gets four of a thread's rows. Two neighbouring threads store 4 apart
 * along k, and the padding puts them 16 banks apart. */
struct __align__(16) tiles
{
    float a[DEPTH][ROWS + 4], b[DEPTH][COLUMNS];
};

/* Four floats of a row, with 0 for those outside the matrix. If every row is ALIGNED, the four are all inside
 * or all outside. The launch decides, so that the main loop has no branch. */
template <bool ALIGNED>
__device__ float4 load_four(const float *matrix, int rows, int columns, int row, int column)
{
    const float *at = matrix + row * columns + column;
    int inside = row < rows ? columns - column : 0;
    if (ALIGNED)
        return inside > 0 ? *(const float4 *)at : make_float4(0, 0, 0, 0);
    return make_float4(inside > 0 ? at[0] : 0, inside > 1 ? at[1] : 0, inside > 2 ? at[2] : 0,
                       inside > 3 ? at[3] : 0);
}

/* What one thread carries from global to shared memory in a phase. */
template <bool ALIGNED> struct share {
    const int a_row = 4 * threadIdx.x / A_STEP, a_p = 4 * threadIdx.x % A_STEP;
    const int b_p = 4 * threadIdx.x / COLUMNS, b_column = 4 * threadIdx.x % COLUMNS;
    float4 of_a[DEPTH / A_STEP], of_b[DEPTH / B_STEP];

    __device__ void fetch(int m, int n, int k, const float *a, const float *b, int base)
    {
        for (int i = 0; i < DEPTH / A_STEP; i++)
            of_a[i] = load_four<ALIGNED>(a, m, k, blockIdx.y * ROWS + a_row, base + a_p + i * A_STEP);
        for (int i = 0; i < DEPTH / B_STEP; i++)
            of_b[i] = load_four<ALIGNED>(b, k, n, base + b_p + i * B_STEP, blockIdx.x * COLUMNS + b_column);
    }

    __device__ void put(tiles &to) const
    {
        for (int i = 0; i < DEPTH / A_STEP; i++) {
            int p = a_p + i * A_STEP;
            to.a[p][a_row] = of_a[i].x;
            to.a[p + 1][a_row] = of_a[i].y;
            to.a[p + 2][a_row] = of_a[i].z;
            to.a[p + 3][a_row] = of_a[i].w;
        }
        for (int i = 0; i < DEPTH / B_STEP; i++)
            *(float4 *)&to.b[b_p + i * B_STEP][b_column] = of_b[i];
    }
};

/* For each p: 4 loads, and 64 multiply-adds. A warp loads adjacent floats, so there are no conflicts. */
__device__ void add_phase(float (&sums)[CELLS][CELLS], const tiles &from, int y, int x)
{
#pragma unroll
    for (int p = 0; p < DEPTH; p++) {
        __align__(16) float from_a[CELLS], from_b[CELLS];
        for (int i = 0; i < CELLS; i += 4) {
            *(float4 *)&from_a[i] = *(const float4 *)&from.a[p][y + i * LANES_DOWN];
            *(float4 *)&from_b[i] = *(const float4 *)&from.b[p][x + i * LANES_ACROSS];
        }
        for (int i = 0; i < CELLS; i++)
            for (int j = 0; j < CELLS; j++)
                sums[i][j] += from_a[i] * from_b[j];
    }
}

template <bool ALIGNED>
__global__ void __launch_bounds__(THREADS, RESIDENT)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ tiles buffers[2];

    /* Each four lanes make a square, and so read only two places in each tile. That gains 6% on an H100. */
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    int lane_y = lane / 16 * 2 + lane % 2, lane_x = lane / 2 % LANES_ACROSS;
    int y = warp / WARPS_ACROSS * LANES_DOWN * CELLS + lane_y * 4; /* the thread's first cell */
    int x = warp % WARPS_ACROSS * LANES_ACROSS * CELLS + lane_x * 4;
    float sums[CELLS][CELLS] = {};
    share<ALIGNED> next;
    next.fetch(m, n, k, a, b, 0);
    for (int base = 0, side = 0; base < k; base += DEPTH, side = 1 - side) {
        next.put(buffers[side]);
        __syncthreads(); /* this buffer is whole, and everyone has finished reading the other */
        next.fetch(m, n, k, a, b, base + DEPTH); /* nothing waits for these loads until the next put */
        add_phase(sums, buffers[side], y, x);
    }

    int top = blockIdx.y * ROWS + y, left = blockIdx.x * COLUMNS + x;
#pragma unroll
    for (int i = 0; i < CELLS; i++)
        for (int j = 0; j < CELLS; j++) {
            int row = top + i / 4 * 4 * LANES_DOWN + i % 4, column = left + j / 4 * 4 * LANES_ACROSS + j % 4;
            if (row < m && column < n)
                c[row * n + column] = sums[i][j];
        }
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 grid((n + COLUMNS - 1) / COLUMNS, (m + ROWS - 1) / ROWS);
    if (k % 4 == 0 && n % 4 == 0 && ((size_t)a | (size_t)b) % sizeof(float4) == 0)
        matmul_kernel<true><<<grid, THREADS>>>(m, n, k, a, b, c);
    else
        matmul_kernel<false><<<grid, THREADS>>>(m, n, k, a, b, c);
}
