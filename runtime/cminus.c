/* The Cminus (LightIR) runtime. Its functions are weak, so that a program may define these names itself. */
#include <stdio.h>
#include <stdlib.h>

#define WEAK __attribute__((weak))

WEAK int input(void) {
  int value = 0;
  return scanf("%d", &value) == 1 ? value : 0;
}

WEAK void output(int value) { printf("%d\n", value); }
WEAK void outputFloat(float value) { printf("%f\n", value); }

WEAK void neg_idx_except(void) {
  puts("negative index exception");
  exit(0);
}
