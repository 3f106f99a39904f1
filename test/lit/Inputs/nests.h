// The memory that the tests of loop nests work on.
int printf(const char*, ...);
unsigned a[40][40], b[40][40], x[40], y[40];
#define FOR(i, n) for (int i = 0; i < n; i++)

unsigned stir(unsigned* at, int count, unsigned hash) {
  for (unsigned* end = at + count; at != end; at++) *at = hash = hash * 69069 + *at + (hash >> 16);
  return hash;
}

// Prints a hash of it all, and leaves new numbers there.
void show(void) { printf("%x\n", stir(y, 40, stir(x, 40, stir(b[0], 1600, stir(a[0], 1600, 1))))); }
