#include <stdio.h>
extern inline __attribute__((always_inline, gnu_inline)) int twice(int x) { return 2 * x; }
__attribute__((target("arch=haswell"))) int f(int x) { return twice(x); }
int main(int c, char** v) { printf("%d\n", f(c)); }
