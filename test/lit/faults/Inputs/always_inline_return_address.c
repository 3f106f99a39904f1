#include <stdio.h>
static inline __attribute__((always_inline)) void* caller(void) { return __builtin_return_address(0); }
__attribute__((noinline)) int f(void) { return caller() == __builtin_return_address(0); }
int main(void) { printf("%d\n", f()); }
