// A float reduction that only its omp simd pragma allows to be reordered.
#include <stdio.h>

// Fast math would give the same permission, and hide whether the pragma is understood.
#pragma float_control(precise, on)

enum { ROUNDS = 170000, CAPACITY = 4096 };
volatile int length = CAPACITY;

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) float dot(const float* a, const float* b, int n) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

int main(void) {
  // Small whole numbers keep every sum exact.
  static float a[CAPACITY], b[CAPACITY];
  for (int i = 0; i < CAPACITY; i++) {
    a[i] = next_random() % 32;
    b[i] = next_random() % 32;
  }
  unsigned checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    checksum = checksum * 31 + (unsigned)dot(a, b, length);
    a[checksum % CAPACITY] = round % 32;
  }
  printf("%u\n", checksum);
}
