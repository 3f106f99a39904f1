"""What all the generators share."""
import random

PRELUDE = """#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if defined __x86_64__ || defined __i386__
#define NEWER_CPU __attribute__((target("sse4.2")))
#define NEWEST_CPU __attribute__((target("avx2")))
#elif defined __aarch64__
#define NEWER_CPU __attribute__((target("crc")))
#define NEWEST_CPU __attribute__((target("crc,lse")))
#elif defined __riscv
#define NEWER_CPU __attribute__((target("arch=+zba")))
#define NEWEST_CPU __attribute__((target("arch=+zba,+zbb")))
#else
#define NEWER_CPU __attribute__((target("popcntd")))
#define NEWEST_CPU __attribute__((target("cpu=pwr7")))
#endif
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
typedef uint32_t u32;
typedef uint64_t u64;
volatile int zero;
static void report(u64 value) { printf("%llx\\n", (unsigned long long)value); }
"""


class Chooser(random.Random):
    def pick(self, *options: str) -> str:
        return self.choice(options)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def specifiers(self, may_force_inlining: bool = True) -> str:
        """For a function: its linkage, its CPU, and whether it is inlined."""
        if may_force_inlining and self.chance(0.2):
            return "ALWAYS_INLINE "
        return self.pick("static ", "static ", "") + self.pick("", "", "NEVER_INLINE ") + self.pick("", "", "", "NEWER_CPU ", "NEWEST_CPU ")

    def number(self, *values: int) -> str:
        """One of the values, which the optimizer may or may not be able to see."""
        return self.pick("{}", "({} + zero)").format(self.choice(values))


def function(head: str, lines: list[str]) -> str:
    return "\n  ".join([head + " {", *lines]) + "\n}\n"
