/* Variadic calls, a variable-length array and a function pointer. */
#include <stdarg.h>
#include <stdio.h>

static double average(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  for (int index = 0; index < count; ++index)
    sum += index % 2 ? va_arg(arguments, double) : va_arg(arguments, int);
  va_end(arguments);
  return sum / count;
}

static int square(int x) { return x * x; }

static int sumOf(int (*function)(int), int count) {
  int values[count][2], sum = 0;
  for (int index = 0; index < count; ++index) values[index][1] = function(index);
  while (count-- > 0) sum += values[count][1];
  return sum;
}

int main(void) {
  printf("%.3f %d\n", average(4, 1, 2.5, 3, 4.25), sumOf(square, 10));
  return 0;
}
