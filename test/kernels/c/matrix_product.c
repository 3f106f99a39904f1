// A product of float matrices, written as dot products over variable-length arrays.
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 760 };
volatile int order = 96;

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) void multiply_transposed(int n, float c[restrict n][n], float a[n][n],
                                                   float b[n][n]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      c[i][j] = 0;
      for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[j][k];
    }
  }
}

int main(void) {
  // Small whole numbers keep every sum exact.
  const int n = order;
  float (*matrices)[n][n] = malloc(3 * sizeof *matrices);
  if (!matrices) return 1;
  for (int m = 0; m < 2; m++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) matrices[m][i][j] = next_random() % 16;
  unsigned checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    multiply_transposed(n, matrices[2], matrices[0], matrices[1]);
    checksum = checksum * 31 + (unsigned)matrices[2][round % n][checksum % n];
    matrices[0][(round + 1) % n][checksum % n] = round % 16;
  }
  printf("%u\n", checksum);
  free(matrices);
}
