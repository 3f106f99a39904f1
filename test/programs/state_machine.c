/* A switch with fall-through and shared targets, and a goto into a loop. */
#include <stdio.h>

static int score(const char* text) {
  int total = 0, depth = 0;
  if (*text == '!') goto inside;
  for (; *text; ++text) {
    switch (*text) {
    case '(': ++depth; /* falls through */
    case '[': total += 10; break;
    case ')':
    case ']': --depth; continue;
    case '0' ... '9': total += *text - '0'; break;
    default: total *= 2;
    }
  inside:
    total += depth;
  }
  return total;
}

int main(void) {
  printf("%d %d\n", score("(1[2x]3)y"), score("!((9"));
  return 0;
}
