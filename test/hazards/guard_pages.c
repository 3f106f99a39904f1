// Data that ends at a page that cannot be read, or lies in one that cannot be written. A load or a store that
// the optimizer adds, or makes wider, is a crash here, where between threads it would be a rare race.
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define NEVER_INLINE __attribute__((noinline))

struct Three {
  char a, b, c;
};

volatile int zero;

NEVER_INLINE void countNegative(int* count, const int* numbers, int n) {
  for (int i = 0; i < n; i++)
    if (numbers[i] < 0) ++*count;
}

NEVER_INLINE void clampNegative(int* numbers, int n) {
  for (int i = 0; i < n; i++)
    if (numbers[i] < 0) numbers[i] = 0;
}

NEVER_INLINE void raiseTo(int* most, int x) {
  if (*most < x) *most = x;
}

NEVER_INLINE void addEach(int* restrict sum, const int* restrict numbers, int n) {
  for (int i = 0; i < n; i++) *sum += numbers[i];
}

NEVER_INLINE int sumChosen(const int* numbers, const int* chosen, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    if (chosen[i]) sum += numbers[i];
  return sum;
}

NEVER_INLINE int sumEverySecond(const int* numbers, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += numbers[2 * i];
  return sum;
}

NEVER_INLINE int find(const int* numbers, int wanted, int most) {
  for (int i = 0; i < most; i++)
    if (numbers[i] == wanted) return i;
  return -1;
}

NEVER_INLINE int scaleIf(const int* factor, int wanted, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += wanted ? *factor * i : i;
  return sum;
}

NEVER_INLINE static int readIf(const int* p, int wanted) { return wanted ? *p : 7; }
NEVER_INLINE int either(const int* p, const int* q, int first) { return first ? *p : *q; }
NEVER_INLINE int bothZero(const int* p) { return p[0] == 0 && p[1] == 0; }
NEVER_INLINE int sumOf(struct Three three) { return three.a + three.b + three.c; }

int main(void) {
  const long page = sysconf(_SC_PAGESIZE);
  char* memory = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  int* end = (int*)(memory + page);
  for (int i = 1; i <= 100; i++) end[-i] = i;
  mprotect(memory, page, PROT_READ);
  mprotect(end, page, PROT_NONE);

  for (int n = 1 + zero; n < 40; n += 3) {
    int chosen[64] = {0};
    for (int i = 0; i < n; i++) chosen[i] = 1;
    countNegative(end - 100, end - n, n);
    clampNegative(end - n, n);
    raiseTo(end - n, zero);
    addEach(end, chosen, zero);
    printf("%d %d ", sumChosen(end - n, chosen, 64), sumEverySecond(end - 2 * n + 1, n));
    printf("%d %d\n", find(end - n, 1, 1000), scaleIf(end, zero, n));
  }
  printf("%d %d %d\n", readIf(end, zero), either(end, end - 1, zero), bothZero(end - 1));
  printf("%d\n", sumOf(((struct Three*)end)[-1]));
}
