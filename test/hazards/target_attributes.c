// Functions for different CPUs in one file. On x86 the CPU decides in which registers a vector is passed, so
// a call must not move to a function for another CPU, and a pointer to a vector must not become the vector.
#include <stdio.h>
#include <string.h>

#define NEVER_INLINE __attribute__((noinline))

typedef int Eight __attribute__((vector_size(32)));
typedef int Sixteen __attribute__((vector_size(64)));

int numbers[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
volatile unsigned seed = 0x12345678;

#if defined __x86_64__ || defined __i386__
#define NEWER_CPU __attribute__((target("avx2")))
#define WIDEST_CPU __attribute__((target("arch=skylake-avx512")))
#define HAS_NEWER_CPU __builtin_cpu_supports("avx2")
#define HAS_WIDEST_CPU __builtin_cpu_supports("avx512vl")
#define SPECIAL_INSTRUCTION(x) __builtin_ia32_crc32si(1, x)
#define WIDEST_INSTRUCTION(x) __builtin_ia32_permvarsi512(x, x)
#else
#define WIDEST_CPU NEWER_CPU
#define HAS_NEWER_CPU 1
#define HAS_WIDEST_CPU 1
#define WIDEST_INSTRUCTION(x) (x + x)
#if defined __aarch64__
#define NEWER_CPU __attribute__((target("crc")))
#define SPECIAL_INSTRUCTION(x) __builtin_arm_crc32w(1, x)
#elif defined __riscv
#define NEWER_CPU __attribute__((target("arch=+zbb")))
#define SPECIAL_INSTRUCTION(x) __builtin_riscv_orc_b_32(x)
#else
#define NEWER_CPU __attribute__((target("vsx")))
#define SPECIAL_INSTRUCTION(x) (unsigned)__builtin_vsx_xsmaxdp(x, 3.0)
#endif
#endif

// llc cannot compile this inside a function for the plain CPU.
NEWER_CPU static unsigned special(unsigned x) { return SPECIAL_INSTRUCTION(x); }

NEVER_INLINE static int plainReads(const Eight* vector) { return (*vector)[7] + (*vector)[1]; }
NEVER_INLINE NEWER_CPU static int newerReads(const Eight* vector) { return (*vector)[6] + (*vector)[2]; }
NEVER_INLINE static double plainScales(double x, float y) { return x * 2 + y; }

NEVER_INLINE NEWER_CPU int newerCallsPlain(void) {
  Eight vector;
  memcpy(&vector, numbers, sizeof vector);
  return plainReads(&vector) + (int)plainScales(numbers[3], numbers[4]);
}

NEVER_INLINE int plainCallsNewer(void) {
  Eight vector;
  memcpy(&vector, numbers, sizeof vector);
  return newerReads(&vector);
}

// This CPU prefers half of its widest registers. llc uses them whole only in a function that says it needs
// them.
WIDEST_CPU static int shuffled(const int* from) {
  Sixteen vector;
  memcpy(&vector, from, sizeof vector);
  vector = WIDEST_INSTRUCTION(vector);
  return vector[3] + vector[12];
}
NEVER_INLINE WIDEST_CPU int hasNoVectors(void) { return shuffled(numbers); }

int main(void) {
  printf("%d\n", (int)plainScales(numbers[1], numbers[2]));
  if (HAS_NEWER_CPU) printf("%x %d %d\n", special(seed), newerCallsPlain(), plainCallsNewer());
  if (HAS_WIDEST_CPU) printf("%d\n", hasNoVectors());
}
