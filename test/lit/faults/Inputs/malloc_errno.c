#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
void* volatile keep;
volatile size_t huge = (size_t)1 << 60;
int main(void) {
  size_t n = huge;
  errno = 0;
  void* p = malloc(n);
  int e = errno;
  keep = p;
  printf("%d\n", e == ENOMEM);
}
