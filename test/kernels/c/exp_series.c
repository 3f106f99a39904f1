// A polynomial with a clamp and a branch, applied to each float of an array and summed.
#include <math.h>
#include <stdio.h>

enum { ROUNDS = 47000, CAPACITY = 4096 };
volatile int length = CAPACITY;

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

static float approximate_exp(float x) {
  x = fminf(fmaxf(x, -2.0f), 2.0f);
  return 1 + x + x * x / 2 + x * x * x / 6 + x * x * x * x / 24;
}

__attribute__((noinline)) float mean_activation(const float* values, int n, float bias) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    float x = values[i] + bias;
    sum += x > 0 ? x : approximate_exp(x) - 1;
  }
  return sum / n;
}

int main(void) {
  static float values[CAPACITY];
  for (int i = 0; i < CAPACITY; i++) values[i] = next_random() / 8192.0f - 4;
  // The feedback contracts, so rounding errors do not build up.
  float bias = 0;
  for (int round = 0; round < ROUNDS; round++) bias = 1 - mean_activation(values, length, bias) / 2;
  printf("%.3f\n", bias);
}
