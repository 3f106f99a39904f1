/* As much of C, and of clang's extensions, as compiles for every target without a header. */
struct Pair {
  char tag;
  long long wide;
};
struct Large {
  int items[20];
};
union Either {
  float real;
  unsigned bits;
};
struct __attribute__((packed)) Packed {
  char first;
  int second : 9;
};
typedef float Lanes __attribute__((vector_size(16)));

int tentative;
static const char Text[] = "quote \" and \\ and \xff\n";
const char* const Pointers[] = {Text, Text + 3, 0};
struct Pair pairs[3] = {[1] = {'x', -1}};
union Either either = {.bits = 7};
__SIZE_TYPE__ distance = (__SIZE_TYPE__)&pairs[1].wide + 4;
double reals[] = {0.1, 1.5, -0.0, 1e300, __builtin_inf(), __builtin_nan("")};
long double precise = 1.0L / 3;
_Thread_local int perThread = 5;
extern int maybeMissing __attribute__((weak));
__attribute__((used, aligned(64))) static int kept;
__attribute__((visibility("hidden"))) int hidden;

int external(const char*, ...);
void take(struct Large);
__attribute__((returns_twice)) int remember(void*);
__attribute__((constructor)) static void early(void) { tentative = 1; }
__attribute__((weak, cold, noinline)) int replaceable(int x) { return x; }
#ifdef __ELF__
int another(int) __attribute__((alias("replaceable")));
__attribute__((section(".special"))) int placed = 1;
__asm__(".globl marker\nmarker:");
#endif

struct Large give(struct Pair pair, struct Packed* packed) {
  struct Large large = {{pair.tag, packed->second}};
  take(large);
  return large;
}

int sum(int count, ...) {
  __builtin_va_list arguments, copy;
  __builtin_va_start(arguments, count);
  __builtin_va_copy(copy, arguments);
  int lengths[count], total = 0;
#pragma clang loop unroll(disable)
  for (int index = 0; index < count; ++index) total += lengths[index] = __builtin_va_arg(copy, int);
  __builtin_va_end(arguments);
  return total + external(Text, lengths, precise, &perThread, &maybeMissing);
}

int jump(unsigned way, volatile int* port) {
  static void* const targets[] = {&&first, &&second};
  if (__builtin_expect(remember(0), 0)) goto* targets[way & 1];
  switch (way) {
  case 1:
  case 5: return *port;
  case 9: __builtin_unreachable();
  case 11: __builtin_trap();
  }
first:
  *port = 1;
second:
  __asm__ volatile("" : "+r"(way), "=m"(tentative) : : "memory");
  return way;
}

int atomics(_Atomic int* shared, int expected) {
  __c11_atomic_store(shared, 1, __ATOMIC_RELEASE);
  __c11_atomic_thread_fence(__ATOMIC_SEQ_CST);
  __c11_atomic_signal_fence(__ATOMIC_ACQUIRE);
  __c11_atomic_compare_exchange_weak(shared, &expected, 2, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
  return __c11_atomic_fetch_xor(shared, expected, __ATOMIC_RELAXED) + *shared;
}

Lanes vectors(Lanes a, Lanes* restrict b, int lane) {
  b = __builtin_assume_aligned(b, 32);
  a[lane] = -(*b)[1];
  return __builtin_shufflevector(a * *b + 2, a, 0, 5, -1, 3);
}

double numbers(_Complex double z, float x, unsigned long long big, int* carried) {
  *carried = __builtin_add_overflow(*carried, __builtin_clzll(big), carried) + __builtin_isnan(x) +
             __builtin_isinf(x);
#ifdef __SIZEOF_INT128__
  big = (unsigned __int128)big * big >> 70;
#endif
  return __real__(z * z) + __builtin_fabsf(x) + big + (x < 1 ? precise : x * x + x);
}

#ifdef __x86_64__
__attribute__((ms_abi)) int windows(int x) { return x; }
__attribute__((preserve_most)) void careful(void) {}
__attribute__((regcall)) int inRegisters(int x) { return windows(x); }
#endif
#if defined __x86_64__ && defined __linux__
__float128 quadruple(__float128 x) { return x + 1.25Q; }
static void* choose(void) { return replaceable; }
int chosen(int) __attribute__((ifunc("choose")));
#endif
#ifdef __i386__
__attribute__((stdcall)) int popping(int x) { return x; }
__attribute__((fastcall)) int quick(int x) { return popping(x); }
#endif
#ifdef __aarch64__
_Float16 halve(_Float16 x) { return x * (_Float16)0.5; }
#endif
