// The largest difference between two arrays, as a reduction with fmax.
#include <math.h>
#include <stdio.h>

enum { ROUNDS = 160000, CAPACITY = 4096 };
volatile int length = CAPACITY;

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) float largest_error(const float* a, const float* b, int n) {
  float largest = 0;
  for (int i = 0; i < n; i++) largest = fmaxf(largest, fabsf(a[i] - b[i]));
  return largest;
}

int main(void) {
  static float a[CAPACITY], b[CAPACITY];
  for (int i = 0; i < CAPACITY; i++) {
    a[i] = next_random();
    b[i] = next_random();
  }
  unsigned checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    checksum = checksum * 31 + (unsigned)largest_error(a, b, length);
    a[checksum % CAPACITY] = next_random();
  }
  printf("%u\n", checksum);
}
