/* Right: Kahan sums, a line printed by each call, and a main that pauses. */
#include <stdio.h>
#include <stdlib.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    puts("multiplying");
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0, lost = 0;
            for (int p = 0; p < k; p++) {
                float term = a[i * k + p] * b[p * n + j] - lost, next = sum + term;
                lost = (next - sum) - term;
                sum = next;
            }
            c[i * n + j] = sum;
        }
}

int main(void)
{
    float x = 2, y = 3, z;
    matmul(1, 1, 1, &x, &y, &z);
    return system("pause");
}
