#include <stdio.h>
#pragma float_control(precise, on, push)
static int is_nan(const double* p) { return *p != *p; }
#pragma float_control(pop)
volatile unsigned long long bits = 0x7ff8000000000000ull;
int main(void) {
  unsigned long long b = bits;
  double d;
  __builtin_memcpy(&d, &b, 8);
  printf("%d\n", is_nan(&d));
}
