#include <stdio.h>
static void hang() {
  while (true) {
  }
}
__attribute__((noinline)) void check(int x) {
  if (x) hang();
}
volatile int v = 1;
int main() {
  check(v);
  puts("returned");
}
