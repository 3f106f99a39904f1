// Gravity between all pairs of bodies in an array of structs, with a square root for each pair.
#include <math.h>
#include <stdio.h>

enum { ROUNDS = 1700, CAPACITY = 128 };
volatile int body_count = CAPACITY;

struct body {
  double position[3], velocity[3], mass;
};

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

__attribute__((noinline)) void advance(struct body* bodies, int n, double dt) {
  for (int i = 0; i < n; i++) {
    for (int j = i + 1; j < n; j++) {
      double d[3], squared = 0.5;
      for (int k = 0; k < 3; k++) {
        d[k] = bodies[i].position[k] - bodies[j].position[k];
        squared += d[k] * d[k];
      }
      double pull = dt / (squared * sqrt(squared));
      for (int k = 0; k < 3; k++) {
        bodies[i].velocity[k] -= d[k] * bodies[j].mass * pull;
        bodies[j].velocity[k] += d[k] * bodies[i].mass * pull;
      }
    }
  }
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 3; k++) bodies[i].position[k] += dt * bodies[i].velocity[k];
}

int main(void) {
  static struct body bodies[CAPACITY];
  for (int i = 0; i < CAPACITY; i++) {
    for (int k = 0; k < 3; k++) bodies[i].position[k] = next_random() / 4096.0;
    bodies[i].mass = 1 + next_random() % 4;
  }
  // The whole run is too short for the motion to turn chaotic.
  for (int round = 0; round < ROUNDS; round++) advance(bodies, body_count, 0.0005);
  double energy = 0;
  for (int i = 0; i < CAPACITY; i++)
    for (int k = 0; k < 3; k++) energy += bodies[i].mass * bodies[i].velocity[k] * bodies[i].velocity[k] / 2;
  printf("%.5g\n", energy);
}
