// Calls of pow with constant exponents, which fast math turns into products and roots.
#include <math.h>
#include <stdio.h>

enum { ROUNDS = 29000, CAPACITY = 2048 };
volatile int length = CAPACITY;

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) double mean_potential(const double* distances, int n, double offset) {
  double sum = 0;
  for (int i = 0; i < n; i++) {
    double r = distances[i] + offset;
    sum += pow(r, 6) - 2 * pow(r, 3) + pow(r, 2) + pow(r, 0.5);
  }
  return sum / n;
}

int main(void) {
  static double distances[CAPACITY];
  for (int i = 0; i < CAPACITY; i++) distances[i] = 0.25 + next_random() / 65536.0;
  // The feedback contracts, so rounding errors do not build up.
  double offset = 0, total = 0;
  for (int round = 0; round < ROUNDS; round++) {
    double potential = mean_potential(distances, length, offset);
    offset = potential / 100 + round % 8 * 0.01;
    total += potential;
  }
  printf("%.7g\n", total);
}
