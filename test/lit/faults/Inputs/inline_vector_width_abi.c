#include <stdio.h>
typedef int v16 __attribute__((vector_size(64)));
__attribute__((noinline)) int last(v16 v) { return v[15]; }
static int helper(int* p) {
  v16 v;
  __builtin_memcpy(&v, p, 64);
  return last(v);
}
int a[16] = {[15] = 42};
int main(void) { printf("%d\n", helper(a)); }
