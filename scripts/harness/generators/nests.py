"""Nests of counted loops over matrices, as loop-nest wants them: imperfect, triangular, with neighbours to fuse, and with
dependences that forbid each of those. Their pointers may overlap, and their rows may be shorter than the loops."""
from .common import PRELUDE, Chooser, function

KERNELS = 4
CALLS = 4
# Enough for two tiles. A counter is between 0 and this.
MOST_ROUNDS = 38
SIDE = MOST_ROUNDS + 8
# A flat index goes up to a whole matrix either way from the middle.
FLAT = 4 * SIDE * SIDE

DATA = f"""
T a[{SIDE}][{SIDE}], b[{SIDE}][{SIDE}], c[{SIDE}][{SIDE}], x[{SIDE}], y[{SIDE}], flat[{FLAT}], other[{FLAT}];
int rows;
static void fill(T *start, int count, u32 seed) {{
  for (T *at = start; at != start + count; at++) *at = (seed = seed * 1103515245 + 12345) >> 12;
}}
static u64 fold(const T *start, int count, u64 hash) {{
  for (const T *at = start; at != start + count; at++) hash = hash * 31 + (u64)(*at * 4097);
  return hash;
}}
#define EACH(F) F(&a, {SIDE * SIDE}) F(&b, {SIDE * SIDE}) F(&c, {SIDE * SIDE}) F(x, {SIDE}) F(y, {SIDE}) F(flat, {FLAT}) F(other, {FLAT})
#define FILL(array, count) fill((T *)(array), count, seed++);
#define FOLD(array, count) hash = fold((T *)(array), count, hash);
static void reset(u32 seed) {{ EACH(FILL) }}
static void check(u64 hash) {{ EACH(FOLD) report(hash); }}
"""


class Kernel:
    def __init__(self, chooser: Chooser):
        self.chooser = chooser
        self.counters: list[str] = []
        self.scalars: list[str] = []
        self.names = 0
        self.type = chooser.pick("int", "int", "int", "long", "unsigned", "unsigned long")
        self.matrices = chooser.choice(["abc", "abc", "aab", "abg", "pq", "pqa", "pqg", "p"])
        # It reads one matrix and writes another, which leaves more to reorder.
        self.is_tidy = chooser.chance(0.5)
        # Few shifted indices, since most of them forbid the reordering.
        self.shiftiness = chooser.choice([0, 0.1, 0.3])
        # Neighbours can be fused only if they count alike.
        self.usual_bounds = [self.bounds() for _ in range(chooser.choice([1, 2]))]
        # Fusion wants all accesses to go along the rows, and tiling wants the reads to go across them.
        self.walk = chooser.pick("any", "any", "along", "across")
        self.regularity = 0.6 if self.walk == "any" else 0.95

    def new_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def bounds(self) -> str:
        """The head of a `for`, with `@` for its counter."""
        pick = self.chooser.pick
        end = pick("n", "n", "n", "n", "m", "m", "m", "rows", "17", "32", str(MOST_ROUNDS))
        if self.counters and self.chooser.chance(0.5):
            outer = self.chooser.choice(self.counters)
            return pick(f"int @ = 0; @ < (int){outer}; @++", f"int @ = 0; @ <= (int){outer}; @++", f"int @ = {outer}; @ < {end}; @++",
                        f"int @ = {MOST_ROUNDS}; @ > (int){outer}; @--", f"int @ = 1; @ < {end} - (int){outer}; @ += 2")
        if self.chooser.chance(0.7):
            return f"{self.type} @ = {pick('0', '0', '1')}; @ < {end}; @++"
        return pick(f"{self.type} @ = {end}; @ > 0; @--", f"int @ = {end}; @ >= 0; @ -= {pick('1', '2')}",
                    f"{self.type} @ = 0; @ != {end}; @++", f"{self.type} @ = 1; @ <= {end}; @ += {pick('2', '3')}")

    def subscript(self, counter: str) -> str:
        if not self.chooser.chance(self.shiftiness):
            return f"(long){counter} + 3"
        return self.chooser.pick(*(f"(long){counter} + {shift}" for shift in (0, 2, 2, 4, 4, 7)), f"{MOST_ROUNDS + 3} - (long){counter}", "m", "3",
                                 f"(long){counter} / 2")

    def place(self, counters: list[str], is_written: bool = False) -> str:
        """Indexed by two of the counters, or by one."""
        chosen = self.chooser.sample(counters, min(len(counters), self.chooser.choice([1, 2, 2, 2])))
        if self.walk != "any" and self.chooser.chance(self.regularity):
            chosen = counters[-2:] if is_written or self.walk == "along" else counters[:-3:-1]
        first, *rest = (self.subscript(counter) for counter in chosen)
        matrix = self.chooser.choice(self.matrices)
        if self.is_tidy:
            matrix = self.matrices[0] if is_written else self.matrices[-1]
        if not rest:
            return f"{matrix if matrix in 'pq' else self.chooser.pick('x', 'y', f'{matrix}[5]')}[{first}]"
        if matrix in "pq":
            return f"{matrix}[({first}) * stride + ({rest[0]})]"
        return f"{matrix}[{first}][{rest[0]}]"

    def value(self) -> str:
        if self.scalars and self.chooser.chance(0.25):
            return self.chooser.choice(self.scalars)
        if self.chooser.chance(0.1):
            return f"(T){self.chooser.choice(self.counters)}"
        return self.place(self.counters)

    def assignment(self, target: str) -> str:
        return self.chooser.pick(f"{target} = MIX({target}, {self.value()});", f"{target} = MIX({target}, MIX({self.value()}, {self.value()}));",
                                 f"{target} = MIX({self.value()}, {self.value()});", f"{target} = SLOW({self.value()});")

    def statement(self) -> str:
        if self.scalars and self.chooser.chance(0.5):
            scalar = self.scalars[-1] if self.chooser.chance(0.8) else self.chooser.choice(self.scalars)
            return f"{scalar} = MIX({scalar}, {self.value()});"
        if self.chooser.chance(0.1):
            return f"if ({self.value()} > {self.value()}) {self.assignment(self.place(self.counters, is_written=True))}"
        if self.chooser.chance(0.1):
            row = f"{self.chooser.pick('x', 'y', 'q')}[(long){self.counters[-1]} + "
            return f"{row}3] = {row}2] + {self.value()} * KEEPS_SMALL;"
        return self.assignment(self.place(self.counters, is_written=True))

    def inner_loops(self, depth: int) -> list[str]:
        if not self.chooser.chance(0.35):
            return [line for _ in range(self.chooser.choice([1, 1, 2, 3])) for line in self.loop(depth)]
        target = self.place(self.counters, is_written=True)
        scalar = self.new_name("sum")
        self.scalars.append(scalar)
        lines = [f"T {scalar} = {self.chooser.pick('0', target, self.place(self.counters))};", *self.loop(depth)]
        self.scalars.pop()
        return [*lines, f"{target} = {self.chooser.pick(scalar, scalar, f'MIX({scalar}, {self.value()})')};"]

    def loop(self, depth: int) -> list[str]:
        bounds = self.chooser.choice(self.usual_bounds) if self.chooser.chance(self.regularity) else self.bounds()
        counter = self.new_name("i")
        self.counters.append(counter)
        if depth == 1:
            body = [self.statement() for _ in range(self.chooser.choice([1, 1, 1, 1, 2, 3]))]
        else:
            before, after = ([self.statement()] if self.chooser.chance(0.2) else [] for _ in range(2))
            body = [*before, *self.inner_loops(depth - 1), *after]
        self.counters.pop()
        return [f"for ({bounds.replace('@', counter)}) {{", *(f"  {line}" for line in body), "}"]

    def stencils(self) -> list[str]:
        """Sweeps over whole matrices, each of which reads rows near those that the one before has written."""
        pick = self.chooser.pick

        def cell(matrix: str) -> str:
            row, column = f"i + {pick('3', '3', '2', '4', '5', '6')}", f"j + {pick('3', '3', '2', '4')}"
            return f"{matrix}[({row}) * stride + {column}]" if matrix in "pq" else f"{matrix}[{row}][{column}]"
        matrices = self.chooser.choice(["ab", "abc", "abg", "pq", "pa"])
        lines = []
        for _ in range(self.chooser.randint(2, 4)):
            target, source = self.chooser.sample(matrices, 2)
            lines.append(f"for (int i = {pick('0', '0', '1', '2')}; i < n {pick('', '', '- 1', '- 2')}; i++) for (int j = 0; j < m; j++) "
                         f"{cell(target)} = MIX({cell(source)}, {cell(source)});")
        return ["for (int t = 0; t < (rows & 15); t++) {", *lines, "}"] if self.chooser.chance(0.5) else lines

    def text(self, name: str) -> str:
        if self.chooser.chance(0.15):
            self.scalars.append("total")
        depth = self.chooser.choice([1, 2, 2, 2, 3, 3])
        body = [line for _ in range(self.chooser.choice([1, 2] if depth > 1 else [2, 3])) for line in self.loop(depth)]
        if self.chooser.chance(0.15):
            body = self.stencils()
        head = f"{self.chooser.pick('', '', 'static ')}T {name}(int n, int m, long stride, T *p, T *q, T g[][{SIDE}])"
        return function(head, ["T total = 1;", *body, "return total;"])


def call_of(name: str, chooser: Chooser) -> str:
    n, m, rows = (chooser.number(0, 1, 8, 9, 11, 16, 19, 33, 35, MOST_ROUNDS, MOST_ROUNDS) for _ in range(3))
    stride = chooser.number(SIDE, SIDE, SIDE, SIDE, SIDE - 5, 12, 1, 0, -SIDE)
    q = chooser.pick("other", "other", "other", "flat", "flat + 1", f"flat + {SIDE}", "flat + 300")
    return f"rows = {rows}; check({name}({n}, {m}, {stride}, flat + {FLAT // 2}, {q} + {FLAT // 2}, {chooser.pick('a', 'c', 'c')}));"


def nest_program(seed: int) -> str:
    chooser = Chooser(seed)
    if chooser.chance(0.35):
        # A mean neither overflows nor loses all trace of what went in.
        arithmetic = ("typedef double T;\n#define MIX(x, y) ((x) * 0.9375 + (y) * 0.0625)\n#define SLOW(x) ((x) / 3 + (x) / 7)\n"
                      "#define KEEPS_SMALL 0x1p-20\n")
    else:
        arithmetic = ("typedef u32 T;\n#define MIX(x, y) ((x) * 3 + (y))\n#define SLOW(x) (((x) >> 3 ^ (x) << 2) + ((x) >> 7 | 5) - 9)\n"
                      "#define KEEPS_SMALL 1\n")
    names = [f"kernel{number}" for number in range(KERNELS)]
    calls = [line for name in names for line in [f"reset({seed});", *(call_of(name, chooser) for _ in range(CALLS))]]
    return PRELUDE + arithmetic + DATA + "".join(Kernel(chooser).text(name) for name in names) + function("int main(void)", calls)
