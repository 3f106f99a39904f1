// A sparse matrix in compressed rows times a vector: short reductions over gathered values.
#include <stdio.h>

enum { ROUNDS = 16000, ROWS = 800, LONGEST_ROW = 20 };

struct sparse {
  int rows, start[ROWS + 1], column[ROWS * LONGEST_ROW];
  double value[ROWS * LONGEST_ROW];
};

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) void multiply(const struct sparse* a, const double* x, double* y) {
  for (int row = 0; row < a->rows; row++) {
    double sum = 0;
    for (int k = a->start[row]; k < a->start[row + 1]; k++) sum += a->value[k] * x[a->column[k]];
    y[row] = sum;
  }
}

int main(void) {
  // Small whole numbers keep every sum exact.
  static struct sparse a;
  static double x[ROWS], y[ROWS];
  for (int entries = 0; a.rows < ROWS; a.rows++) {
    for (int left = 1 + next_random() % LONGEST_ROW; left > 0; left--, entries++) {
      a.column[entries] = next_random() % ROWS;
      a.value[entries] = next_random() % 10;
    }
    a.start[a.rows + 1] = entries;
    x[a.rows] = next_random() % 100;
  }
  unsigned checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    multiply(&a, x, y);
    checksum = checksum * 31 + (unsigned)y[round % ROWS];
    x[checksum % ROWS] = round % 100;
  }
  printf("%u\n", checksum);
}
