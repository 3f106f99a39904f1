// A filter over complex samples, whose products need no test for NaN under fast math.
#include <complex.h>
#include <stdio.h>

enum { ROUNDS = 5800, CAPACITY = 1024 };
volatile int sample_count = CAPACITY, tap_count = 16;

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) void filter(double complex* out, const double complex* in, int n,
                                      const double complex* taps, int width) {
  for (int i = 0; i + width <= n; i++) {
    double complex sum = 0;
    for (int k = 0; k < width; k++) sum += in[i + k] * conj(taps[k]);
    out[i] = sum;
  }
}

int main(void) {
  // Small whole numbers keep every sum exact.
  static double complex in[CAPACITY], out[CAPACITY];
  for (int i = 0; i < CAPACITY; i++) {
    unsigned bits = next_random();
    in[i] = bits % 16 + bits / 16 % 16 * I;
  }
  unsigned checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    filter(out, in, sample_count, in + checksum % 512, tap_count);
    double complex sample = out[round % 1000];
    checksum = checksum * 31 + (int)(creal(sample) + 3 * cimag(sample));
  }
  printf("%u\n", checksum);
}
