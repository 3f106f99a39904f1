/* Structs by value, a union, bit-fields and a linked list. */
#include <stdio.h>
#include <stdlib.h>

struct Point {
  float x, y;
};
struct Box {
  long low[3], high[3];
};
struct Flags {
  unsigned kind : 3;
  int delta : 5;
  unsigned char rest;
};
struct Node {
  int value;
  struct Node* next;
};

static struct Point middle(struct Point a, struct Point b) {
  return (struct Point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static long volume(struct Box box) {
  for (int axis = 0; axis < 3; ++axis) box.high[axis] -= box.low[axis];
  return box.high[0] * box.high[1] * box.high[2];
}

int main(void) {
  union {
    float real;
    unsigned bits;
  } pun = {middle((struct Point){1, 2}, (struct Point){4, 9}).y};
  struct Box box = {{1, 2, 3}, {4, 6, 8}};
  struct Flags flags;
  flags.kind = 13 & 7;
  flags.delta = -4;
  struct Node* list = NULL;
  for (int value = 1; value < 5; ++value) {
    struct Node* node = malloc(sizeof *node);
    *node = (struct Node){value, list};
    list = node;
  }
  int digits = 0;
  for (struct Node* next; list; list = next) {
    digits = digits * 10 + list->value;
    next = list->next;
    free(list);
  }
  printf("%x %ld %ld %d %d\n", pun.bits, volume(box), box.high[0], flags.kind + flags.delta, digits);
  return 0;
}
