// Functions that work only if they are inlined, wherever they are called from.
#include <stdio.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

#if defined __x86_64__ || defined __i386__
#define OTHER_CPU __attribute__((target("arch=nehalem")))
#elif defined __aarch64__
#define OTHER_CPU __attribute__((target("cpu=cortex-a57")))
#elif defined __riscv
#define OTHER_CPU __attribute__((target("cpu=sifive-u74")))
#else
#define OTHER_CPU __attribute__((target("cpu=pwr7")))
#endif

volatile int three = 3;

// These have no definition for the linker to find.
extern inline __attribute__((always_inline, gnu_inline)) int twice(int x) { return 2 * x; }
extern inline __attribute__((always_inline, gnu_inline)) int fourTimes(int x) { return twice(twice(x)); }
extern inline __attribute__((always_inline, gnu_inline)) int jumpsInAssembly(int x) {
  __asm__ goto("" : : : : elsewhere);
  return x + 1;
elsewhere:
  return 0;
}
extern inline __attribute__((always_inline, gnu_inline)) int sumOnStack(int count) {
  int numbers[count];
  for (int i = 0; i < count; i++) numbers[i] = i * three;
  int sum = 0;
  for (int i = 0; i < count; i++) sum += numbers[i];
  return sum;
}

ALWAYS_INLINE void* returnAddress(void) { return __builtin_return_address(0); }
ALWAYS_INLINE void* frameAddress(void) { return __builtin_frame_address(0); }

NEVER_INLINE int sharesReturnAddress(void) { return returnAddress() == __builtin_return_address(0); }
NEVER_INLINE int sharesFrame(void) { return frameAddress() == __builtin_frame_address(0); }
NEVER_INLINE OTHER_CPU int onOtherCpu(int x) { return fourTimes(x); }
NEVER_INLINE __attribute__((optnone)) int unoptimized(int x) { return fourTimes(x); }
NEVER_INLINE __attribute__((cold, minsize)) int small(int x) { return sumOnStack(x) + sumOnStack(x + 1); }

int main(void) {
  printf("%d %d\n", sharesReturnAddress(), sharesFrame());
  printf("%d %d %d\n", onOtherCpu(three), unoptimized(three), small(three));
  printf("%d\n", jumpsInAssembly(three) + jumpsInAssembly(4));
}
