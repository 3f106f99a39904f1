"""Writes C programs full of loops, from a seed. They have no undefined behaviour, and print a checksum after
each call of each kernel. Csmith seldom makes loops that a loop pass would touch; these are made of little else."""
import random
import sys
from dataclasses import dataclass

KERNELS = 7
CALLS = 6
# A counter's position is between 0 and this, so that every index stays inside its array.
MOST_ROUNDS = 40
SIDE = MOST_ROUNDS + 8

ARRAYS = {"u32": "unsigned", "v32": "unsigned", "s32": "int", "u8": "unsigned char", "s16": "short", "u64": "unsigned long"}
GRIDS = ("g0", "g1", "g2")

PRELUDE = f"""#include <limits.h>
#include <stdio.h>
{"".join(f"{kind} {name}[512]; " for name, kind in ARRAYS.items())}
float f0[512], f1[512];
unsigned {", ".join(f"{name}[{SIDE}][{SIDE}]" for name in GRIDS)};
unsigned total;
static unsigned hidden;
volatile int zero;
static unsigned mix(unsigned x) {{ return x * 7 + (x >> 3); }}
static unsigned bump(unsigned x) {{ return hidden += x & 3; }}
static unsigned scan(int n) {{ unsigned s = hidden; for (int i = 0; i < n; i++) s = s * 3 + v32[250 + i]; return s; }}
static unsigned tree(int n) {{ return n < 2 ? total + n : tree(n - 1) + 3 * tree(n - 2); }}
static int modular(int a, int n) {{ return n <= 0 ? a % 1009 : (modular(a, n / 2) * 2 + (n & 1) * (a % 1009)) % 1009; }}
static void reset(unsigned x) {{
  for (int i = 0; i < 512; i++) {{
    x = x * 1103515245 + 12345;
    u32[i] = x; v32[i] = x >> 20; s32[i] = (int)(x >> 22) - 500; u8[i] = x >> 9; s16[i] = x >> 12; u64[i] = x * 0x100000001b3ul;
    f0[i] = x >> 24; f1[i] = i;
  }}
  for (int i = 0; i < {SIDE}; i++)
    for (int j = 0; j < {SIDE}; j++) {{ g0[i][j] = x += 77; g1[i][j] = x >> 5; g2[i][j] = i - j; }}
}}
static void report(unsigned long h) {{
  for (int i = 0; i < 512; i++)
    h = h * 31 + u32[i] + v32[i] * 3 + s32[i] * 5u + u8[i] * 7 + s16[i] * 11 + u64[i] + (long)(f0[i] * 4096) + (long)(f1[i] * 64);
  for (int i = 0; i < {SIDE}; i++)
    for (int j = 0; j < {SIDE}; j++) h = h * 33 + g0[i][j] + g1[i][j] * 3 + g2[i][j] * 5;
  printf("%lx\\n", h + total + hidden * 9);
}}
"""


@dataclass(frozen=True)
class Loop:
    opening: str
    closing: str
    position: str  # An expression between 0 and MOST_ROUNDS.
    may_continue: bool = True


class Kernel:
    """One function. `n` and `m` are trip counts, `k` is any number, and `p` and `q` may overlap anything."""

    def __init__(self, chooser: random.Random):
        self.random = chooser
        self.loops: list[Loop] = []
        self.counters = 0
        # Mostly plain bodies, since one odd statement keeps a whole loop from being vectorized or interchanged.
        self.oddness = chooser.choice([0, 0, 0.1, 0.4])
        self.favours_grids = chooser.random() < 0.3

    def pick(self, *options: str) -> str:
        return self.random.choice(options)

    def is_odd(self) -> bool:
        return self.random.random() < self.oddness

    def new_loop(self) -> Loop:
        self.counters += 1
        i = f"i{self.counters}"
        outer = [self.loops[-1].position] if self.loops else []
        bound = self.pick("n", "n", "m", str(self.random.choice([0, 1, 2, 3, 5, 8, 17, 32, MOST_ROUNDS])), *outer)
        kind = self.pick("int", "int", "int", "long", "unsigned", "short", "unsigned long")
        signed = self.pick("int", "long", "signed char")
        step = self.pick("1", "1", "1", "2", "3")
        start = self.pick("0", "0", "1", "m", *outer)
        if self.random.random() < (0.8 if self.favours_grids else 0.4):
            return Loop(f"for (int {i} = {self.pick('0', '0', '1')}; {i} < {bound}; {i}++) {{", "}", i)
        return self.random.choice([
            Loop(f"for ({kind} {i} = {start}; {i} {self.pick('<', '<=')} {bound}; {i} += {step}) {{", "}", f"(int){i}"),
            Loop(f"for ({kind} {i} = 0; {i} != {bound}; {i}++) {{", "}", f"(long){i}"),
            Loop(f"for ({signed} {i} = {bound}; {i} {self.pick('>', '>=')} {start}; {i} -= {step}) {{", "}", i),
            Loop(f"for (unsigned {i} = {bound}; {i}-- > 0;) {{", "}", f"(long){i}"),
            Loop(f"for (unsigned char {i} = 250; {i} != (unsigned char)(250 + {bound}); {i}++) {{", "}", f"(unsigned char)({i} + 6)"),
            Loop(f"for (unsigned {i} = k; {i} != (unsigned)(k + {bound}); {i}++) {{", "}", f"(int)({i} - k)"),
            Loop(f"for (unsigned {i} = {bound}; {i} <= {MOST_ROUNDS}; {i} -= {step}) {{", "}", f"(int){i}"),
            Loop(f"for (int {i} = INT_MAX - {bound}; {i} < INT_MAX; {i}++) {{", "}", f"(INT_MAX - {i})"),
            Loop(f"for (unsigned *{i} = p; {i} {self.pick('<', '!=')} p + {bound}; {i}++) {{", "}", f"({i} - p)"),
            Loop(f"for (int {i} = 1; {i} < {bound}; {i} *= 2) {{", "}", i),
            Loop(f"int {i} = 0; do {{", f"}} while (++{i} < {bound});", i),
            Loop(f"int {i} = 0; while ({i} < {bound} && v32[256 + {i}] > 99) {{", f"{i}++; }}", i, may_continue=False),
        ])

    def position(self) -> str:
        return self.random.choice([self.loops[-1], *self.loops]).position if self.loops else "m"

    def index(self) -> str:
        at = self.position()
        shapes = [at] * 6 + [f"-{at}", f"2 * {at}", "m", "0", f"{at} + {self.position()}", f"n - {at}"]
        if self.is_odd():
            shapes = [f"{at} / 2", f"(u8[{at}] & 31)", f"{at} * {at} % 37"]
        return f"{self.pick(*shapes)} + {self.random.choice([0, 0, 0, 0, 1, -1, 2, -3, 4, 8])}"

    def place(self) -> str:
        if self.random.random() < (0.85 if self.favours_grids else 0.05):
            row, column = (f"{self.position()} + {self.pick('2', '2', '2', '1', '3')}" for _ in range(2))
            return f"{self.pick(*GRIDS, 'grid')}[{row}][{column}]"
        if self.random.random() < 0.4:
            return f"{self.pick('p', 'q')}[{self.index()}]"
        return f"{self.pick(*ARRAYS)}[256 + {self.index()}]"

    def value(self, depth: int = 0) -> str:
        if self.is_odd():
            return self.pick("a", "b", "last", "step", "total", "hidden", f"mix({self.place()})", "bump(k)", "scan(m)", "tree(m & 7)",
                             f"(unsigned)modular(s32[{self.position()}], n)", f"((unsigned){self.place()} % (k | 1))",
                             f"(unsigned)(s32[{self.position()}] / (m - 41))", f"(m ? 1000u / m : {self.place()})")
        if depth >= 2 or self.random.random() < 0.45:
            return "(unsigned)" + self.pick(self.place(), self.place(), self.place(), self.position(), "k", str(self.random.randrange(300)))
        left, right = self.value(depth + 1), self.value(depth + 1)
        return self.pick(*(f"({left} {operator} {right})" for operator in "++-*^&|"), f"({left} >> {self.random.randrange(1, 9)})",
                         f"({left} / 7u)", f"(unsigned)((int){left} % 10)", f"({left} < {right} ? {left} : {right})")

    def condition(self) -> str:
        return self.pick(f"{self.value(1)} & 4", f"(int){self.value(1)} > (int){self.value(1)}", "k & 1", "m > 3",
                         f"{self.position()} == m", f"{self.position()} > 0")

    def statement(self) -> str:
        if self.loops and self.is_odd():
            skip = "continue" if self.loops[-1].may_continue else "break"
            return self.pick(f"if (({self.value(1)} & 15) == 1) {self.pick('break', skip, 'return a + b')};",
                             f"if ({self.condition()}) {{ {self.statement()} }} else {{ {self.statement()} }}",
                             f"if ({self.condition()}) {self.pick('total', 'hidden', '*q')} += {self.value()};",
                             f"last = {self.value()};", "a += zero;")
        at = self.position()
        return self.pick(*(f"{self.place()} {operator} {self.value()};" for operator in ("=", "=", "=", "^=", "^=")),
                         f"{self.place()} = {self.pick('0', '-1', 'k', self.place())};",
                         f"{self.pick('a', 'total', 'hidden', '*p', 'wide')} {self.pick('+=', '+=', '-=', '^=', '*=', '|=')} {self.value()};",
                         f"if ({self.condition()}) b += {self.value()};",
                         self.pick(f"small += s32[256 + {self.index()}] >> 20;",
                                   f"if (s32[{at}] > best) best = s32[{at}];", f"last = {self.value()};"),
                         f"step += {self.pick('1', '3', 'k', f'(unsigned){at}')};",
                         self.pick(f"f0[256 + {self.index()}] = f{self.pick('0', '1')}[256 + {self.index()}] * 0.5f + {at};",
                                   f"real += f1[{at}] * 0.1f;"))

    def nest(self, depth: int) -> list[str]:
        loop = self.new_loop()
        self.loops.append(loop)
        body = [self.statement() for _ in range(self.random.choice([1, 1, 2, 3] if depth == 1 else [0, 0, 0, 1, 2]))]
        if depth > 1:
            middle = self.random.randint(0, len(body))
            body[middle:middle] = self.nest(depth - 1)
        self.loops.pop()
        return [loop.opening, *(f"  {line}" for line in body), loop.closing]

    def columns(self) -> list[str]:
        """A nest that walks across rows, as loop-interchange wants, with dependences that may forbid it."""
        def cell() -> str:
            row, column = self.pick("j", "j", "j", "j", "i", "m"), self.pick("i", "i", "i", "i", "j", "n")
            return f"{self.pick(*GRIDS, *GRIDS, 'grid')}[{row} + {self.pick('2', '2', '1', '3')}][{column} + {self.pick('2', '2', '1', '3')}]"
        outer = self.pick("for (int i = 0; i < n; i++)", "for (int i = n; i > 0; i--)", "for (long i = 1; i <= n; i += 2)")
        inner = self.pick("for (int j = 0; j < m; j++)", "for (int j = m; j >= 0; j--)", "for (int j = 0; j < n; j++)")
        flat = f"{self.pick('p', '(v32 + 256)')}[j * {self.pick('1', '4', '-5')} + i * {self.pick('1', '-1', '0')}]"
        target = self.pick("v32[i]", "p[i]", "u32[3]", "g0[2][i]", "g1[i][2]")
        return [self.pick(f"{outer} {inner} {cell()} = {cell()} * 3 + {cell()};",
                          f"{outer} {inner} {self.pick(target, flat)} = {self.pick(target, flat)} * 3 + {cell()} + {cell()};",
                          f"{outer} {inner} if ({cell()} & 1) {cell()} += i * j;",
                          f"{outer} {{ unsigned s = {self.pick('0', 'k', 'i')}; {inner} s = s * 3 + {cell()} * u8[j]; {target} = s; }}")]

    def extremes(self) -> list[str]:
        """A counter whose step is huge or a long sum, so that its description only just fits a polynomial."""
        def amount() -> str:
            huge = self.pick("0x9E3779B97F4A7C15ull", "(1ull << 63)", "(~0ull >> 1)", "(1ull << 62)", "(3ull << 56)")
            terms = ["k", "n", "m", "a", "b", "last", "step", "wide", "wide * k", "wide * wide", huge]
            return self.pick(huge, f"(0ull + {' + '.join(self.random.sample(terms, self.random.randint(1, 8)))})")
        stored = self.pick("x", "7", f"i * {amount()}", "x * i", "x >> 40")
        return [f"{{ unsigned long long x = {self.pick('0', amount())}, before = 0;",
                f"  for ({self.pick('int', 'long', 'unsigned long')} i = 0; i < {self.pick('n', 'm', '32')}; i++)",
                f"    {{ {self.pick('u64', 'u32', 'p')}[i] = {stored}; before = x; x {self.pick('+=', '-=')} {amount()}; }}",
                f"  wide ^= {self.pick('x', 'before', '1')}; }}"]

    def long_sums(self) -> list[str]:
        """Indices of 32 bits that are sums of many invariants, so that some just fit a polynomial and others do not."""
        def index() -> str:
            terms = [f"({name} & 7)" for name in ("k", "n", "m", "a", "b", "last", "step", "total", "hidden", "k >> 3")]
            return " + ".join(["i", *self.random.sample(terms, self.random.randint(1, 9))])
        return [f"for (unsigned i = 0; i < n; i++) u64[{index()}] = v32[{index()}] + 3ul * v32[{index()}];"]

    def text(self, name: str) -> str:
        depths = [2, 2, 3] if self.favours_grids else [1, 1, 1, 2, 2, 3]
        body = [line for _ in range(self.random.randint(1, 2)) for line in self.nest(self.random.choice(depths))]
        body += self.columns() if self.random.random() < 0.5 else []
        body += self.long_sums() if self.random.random() < 0.1 else []
        body += self.extremes() if self.random.random() < 0.2 else []
        return "\n  ".join([
            f"{self.pick('static ', '')}unsigned long {name}(int n, int m, unsigned k, unsigned *p, unsigned *q, unsigned grid[][{SIDE}]) {{",
            "unsigned a = k, b = 1, last = 5, step = 0; unsigned long wide = 3; int small = 0, best = -999; float real = 0;",
            *body, "return a + b * 3 + last * 5 + step * 7 + wide + small + best + (long)real;"]) + "\n}\n"


def call_of(name: str, chooser: random.Random) -> str:
    def count() -> str:
        rounds = chooser.choice([0, 1, 2, 7, 8, 9, 16, 33, MOST_ROUNDS, chooser.randint(0, MOST_ROUNDS)])
        return str(rounds) + chooser.choice(["", " + zero", " + zero"])

    def pointer() -> str:
        return f"{chooser.choice(['u32', 'u32', 'v32'])} + {256 + chooser.choice([0, 0, 1, -1, 3, 4, -7, 8, 50])}"
    return (f"report({name}({count()}, {count()}, {chooser.choice([0, 1, 6, 2**31, 2**32 - 3])}u + zero, "
            f"{pointer()}, {pointer()}, {chooser.choice(GRIDS)}));")


def loop_program(seed: int) -> str:
    chooser = random.Random(seed)
    names = [f"kernel{number}" for number in range(KERNELS)]
    kernels = [Kernel(chooser).text(name) for name in names]
    calls = [line for name in names for line in [f"reset({seed});", *(call_of(name, chooser) for _ in range(chooser.choice([1, CALLS, CALLS])))]]
    return PRELUDE + "".join(kernels) + "\n  ".join(["int main(void) {", *calls]) + "\n}\n"


if __name__ == "__main__":
    print(loop_program(int(sys.argv[1])), end="")
