/* An interpreter that dispatches by computed goto. */
#include <stdio.h>

int main(void) {
  static void* const handlers[] = {&&push, &&add, &&multiply, &&stop};
  static const int code[] = {0, 6, 0, 7, 2, 0, 8, 1, 3};
  int stack[4], top = 0, at = 0;
  goto* handlers[code[at++]];
push:
  stack[top++] = code[at++];
  goto* handlers[code[at++]];
add:
  --top;
  stack[top - 1] += stack[top];
  goto* handlers[code[at++]];
multiply:
  --top;
  stack[top - 1] *= stack[top];
  goto* handlers[code[at++]];
stop:
  printf("%d\n", stack[0]);
  return top;
}
