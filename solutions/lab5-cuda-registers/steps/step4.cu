/* Lab 5 after step 4: a warp owns 32 x 64 cells, in four quarters, and a thread 4 x 4 cells of each. */

enum { TILE = 128, DEPTH = 8, CELLS = 8, THREADS = TILE * TILE / (CELLS * CELLS) };
enum { LANES_DOWN = 4, LANES_ACROSS = 8, WARPS_ACROSS = TILE / (LANES_ACROSS * CELLS) };
enum { PADDING = 4 }; /* the two threads that load a row of A then store to banks 16 apart */

/* Four floats of a row, or 0 outside the matrix. One load will do if they are inside and aligned. */
__device__ float4 load_four(const float *matrix, int rows, int columns, int row, int column)
{
    const float *at = matrix + row * columns + column;
    int inside = row < rows ? columns - column : 0;
    if (inside >= 4 && (size_t)at % sizeof(float4) == 0)
        return *(const float4 *)at;
    return make_float4(inside > 0 ? at[0] : 0, inside > 1 ? at[1] : 0, inside > 2 ? at[2] : 0,
                       inside > 3 ? at[3] : 0);
}

__global__ void __launch_bounds__(THREADS, 2)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ __align__(16) float tile_a[DEPTH][TILE + PADDING], tile_b[DEPTH][TILE];

    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, t = threadIdx.x;
    int a_row = 4 * t / DEPTH, a_p = 4 * t % DEPTH; /* what it loads */
    int b_p = 4 * t / TILE, b_column = 4 * t % TILE;
    int warp = t / 32, lane = t % 32;
    int y = warp / WARPS_ACROSS * LANES_DOWN * CELLS + lane / LANES_ACROSS * 4; /* its first cell */
    int x = warp % WARPS_ACROSS * LANES_ACROSS * CELLS + lane % LANES_ACROSS * 4;
    float sums[CELLS][CELLS] = {};
    for (int base = 0; base < k; base += DEPTH) {
        float4 next_a = load_four(a, m, k, top + a_row, base + a_p);
        float4 next_b = load_four(b, k, n, base + b_p, left + b_column);
        tile_a[a_p][a_row] = next_a.x;
        tile_a[a_p + 1][a_row] = next_a.y;
        tile_a[a_p + 2][a_row] = next_a.z;
        tile_a[a_p + 3][a_row] = next_a.w;
        *(float4 *)&tile_b[b_p][b_column] = next_b;
        __syncthreads(); /* the tiles are whole before anyone reads them */

#pragma unroll
        for (int p = 0; p < DEPTH; p++) {
            __align__(16) float from_a[CELLS], from_b[CELLS];
            for (int i = 0; i < CELLS; i += 4) {
                *(float4 *)&from_a[i] = *(float4 *)&tile_a[p][y + i * LANES_DOWN];
                *(float4 *)&from_b[i] = *(float4 *)&tile_b[p][x + i * LANES_ACROSS];
            }
            for (int i = 0; i < CELLS; i++)
                for (int j = 0; j < CELLS; j++)
                    sums[i][j] += from_a[i] * from_b[j];
        }
        __syncthreads(); /* everyone has finished reading before the tiles are overwritten */
    }
#pragma unroll
    for (int i = 0; i < CELLS; i++)
        for (int j = 0; j < CELLS; j++) {
            int row = top + y + i / 4 * 4 * LANES_DOWN + i % 4;
            int column = left + x + j / 4 * 4 * LANES_ACROSS + j % 4;
            if (row < m && column < n)
                c[row * n + column] = sums[i][j];
        }
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul_kernel<<<grid, THREADS>>>(m, n, k, a, b, c);
}
