#ifdef LIB
int hook(void) { return 1; }
int api(void) { return hook(); }
#else
#include <stdio.h>
int api(void);
int hook(void) { return 2; }
int main(void) { printf("%d\n", api()); }
#endif
