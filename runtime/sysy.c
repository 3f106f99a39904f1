/* The SysY runtime. Its functions are weak, since lab programs often define some of these names themselves.
 */
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#define WEAK __attribute__((weak))

WEAK int getint(void) {
  int value = 0;
  return scanf("%d", &value) == 1 ? value : 0;
}

WEAK int getch(void) { return getchar(); }

WEAK float getfloat(void) {
  float value = 0;
  return scanf("%a", &value) == 1 ? value : 0;
}

WEAK int getarray(int items[]) {
  const int count = getint();
  for (int index = 0; index < count; ++index) items[index] = getint();
  return count;
}

WEAK int getfarray(float items[]) {
  const int count = getint();
  for (int index = 0; index < count; ++index) items[index] = getfloat();
  return count;
}

WEAK void putint(int value) { printf("%d", value); }
WEAK void putch(int character) { putchar(character); }
WEAK void putfloat(float value) { printf("%a", value); }
WEAK void putstr(const char* text) { fputs(text, stdout); }

WEAK void putarray(int count, int items[]) {
  printf("%d:", count);
  for (int index = 0; index < count; ++index) printf(" %d", items[index]);
  putchar('\n');
}

WEAK void putfarray(int count, float items[]) {
  printf("%d:", count);
  for (int index = 0; index < count; ++index) printf(" %a", items[index]);
  putchar('\n');
}

WEAK void putf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

static struct timespec started;
static int startLine;

WEAK void _sysy_starttime(int line) {
  startLine = line;
  clock_gettime(CLOCK_MONOTONIC, &started);
}

WEAK void _sysy_stoptime(int line) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  const double seconds =
      (double)(now.tv_sec - started.tv_sec) + (double)(now.tv_nsec - started.tv_nsec) / 1e9;
  fprintf(stderr, "timer, lines %d to %d: %.6f s\n", startLine, line, seconds);
}

WEAK void starttime(void) { _sysy_starttime(0); }
WEAK void stoptime(void) { _sysy_stoptime(0); }
