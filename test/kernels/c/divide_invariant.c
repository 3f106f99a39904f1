// Division of every element by a value that the loop does not change.
#include <stdio.h>

enum { ROUNDS = 150000, CAPACITY = 2048 };
volatile int length = CAPACITY;

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) void add_normalized(double* totals, const double* values, int n, double mean,
                                              double deviation) {
  for (int i = 0; i < n; i++) totals[i] += (values[i] - mean) / deviation;
}

int main(void) {
  static double values[CAPACITY], totals[CAPACITY];
  for (int i = 0; i < CAPACITY; i++) values[i] = next_random() % 1000;
  unsigned checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    // A power of two has an exact reciprocal.
    add_normalized(totals, values, length, round % 100, 2 << checksum % 4);
    checksum = checksum * 31 + (long)(totals[checksum % CAPACITY] * 16);
  }
  printf("%u\n", checksum);
}
