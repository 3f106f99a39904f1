// Something for each pass, and each of its parameters, to do.
void use(int);
void escape(void*);
int next(void);

int folds(int x) {
  int two = 2, unset;
  (void)(x + 1);
  if (x > 9) unset = x;
  return (two + 3) * x + (x + 0) * (x + 0) + x * 8 + unset;
}

int regroups(int a, int b) { return (a + 1) + (b + 2); }
unsigned reorders(unsigned a, unsigned b, unsigned c) { return c * b * a; }
int expects(int x) { return __builtin_expect(x, 0) ? next() : 0; }
int speculates(int x, int y) { return x > 0 ? y + 1 : y; }

int looks_up(int x) {
  switch (x) {
  case 0: return 7;
  case 1: return 3;
  case 2: return 19;
  case 3: return 4;
  case 4: return 11;
  }
  return 0;
}

void hoists(int x, int* p) {
  if (x) {
    *p = 1;
    use(1);
    next();
  } else {
    *p = 1;
    escape(p);
  }
}

void sinks(int x, int* p) {
  if (x) {
    next();
    *p = 1;
  } else {
    escape(p);
    *p = 1;
  }
}

void threads(int x) {
  int flag = 0;
  if (x) {
    use(1);
    flag = 1;
  }
  use(2);
  if (flag) use(3);
}

int ranges(int x) { return x > 10 ? x / 3 + (x > 5) : 0; }

void overwrites(int* p) {
  *p = 1;
  *p = 2;
}

struct Large {
  int values[32];
};

void copies(struct Large* restrict to, struct Large* restrict from) {
  struct Large between = *from;
  *to = between;
}

void idles(int n) {
  for (int i = 0; i < n; ++i) {
  }
}

void fills(int* p, int n) {
  for (int i = 0; i < n; ++i) p[i] = 0;
}

void scales(int* restrict to, int* restrict from, int n, int a, int b) {
  for (int i = 0; i < n; ++i) to[i] = from[i] * (a * b);
}

int sums(int* p, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += p[i];
  return sum;
}

void repeats(void) {
  for (int i = 0; i < 4; ++i) use(i * 12);
}

void switches(int n, int flag) {
  for (int i = 0; i < n; ++i)
    if (flag) use(i);
}

int grid[256][256];

void walks_columns(void) {
  for (int column = 0; column < 256; ++column)
    for (int row = 0; row < 256; ++row) grid[row][column] += 1;
}

void adds_four(int* restrict to, int* restrict from) {
  to[0] += from[0];
  to[1] += from[1];
  to[2] += from[2];
  to[3] += from[3];
}

int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int evaluates(int n) { return fibonacci(10) + fibonacci(n); }

static inline __attribute__((always_inline)) int forced(int x) { return x + 1; }
static int never_written = 5;
static int ignores(int* p, int unused, int constant) { return *p + constant + never_written; }

int calls(int x) { return forced(x) + ignores(&x, next(), 3); }

static const int first[] = {1, 2, 3}, second[] = {1, 2, 3};
int indexes(int i, int j) { return first[i] + second[j]; }

int medium(int x) {
  use(x * 3 + 1), use(x * 5 + 2), use(x * 7 + 3), use(x * 9 + 4), use(x * 11 + 5), use(x * 13 + 6);
  return next();
}

void calls_in_loop(int n) {
  for (int i = 0; i < n; ++i) medium(i);
}

static int table[100];

static __attribute__((noinline)) int total(void) {
  int sum = 0;
  for (int i = 0; i < 100; ++i) sum += table[i];
  return sum;
}

int asks_again(int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    sum += total();
    if (i % 64 == 0) table[i & 63] = i;
  }
  return sum;
}

int wraps(int n) {
  int x = 0;
  for (int i = 0; i < n; ++i) x = (x + 12345) % 1000007;
  return x;
}

int main(void) { return calls(next()); }
