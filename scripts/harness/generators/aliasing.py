"""Programs that go to the edge of the promises that clang makes above -O0, and stay inside it.

- Type-based aliasing: a cell on the heap changes its type with each store, and is read only as the type that it has.
- `restrict`: two pointers are apart during one call, but what one call writes the next one reads.
- Lifetimes: arrays live in inner blocks, which loops and jumps enter and leave, so that llc gives them the same place."""
from .common import PRELUDE, Chooser, function

KERNELS_OF_EACH_KIND = 4
CELLS = 2

RUNTIME = f"""struct Pair {{ u32 first, second; }};
struct Other {{ u32 first; float second; }};
static void *volatile cells[{CELLS}];
static u32 row[64];
NEVER_INLINE static void fill(u32 *array, u32 k) {{ for (int i = 0; i < 8; i++) array[i] = k + i; }}
NEVER_INLINE static u32 total(const u32 *array) {{ u32 s = 0; for (int i = 0; i < 8; i++) s = s * 3 + array[i]; return s; }}
static u32 scratch(u32 k) {{ u32 array[8]; fill(array, k); return total(array); }}
static void start(void) {{
  for (int i = 0; i < {CELLS}; i++) cells[i] = calloc(1, 8);
  for (int i = 0; i < 64; i++) row[i] = i * i + 1;
}}
static void report_memory(void) {{
  u64 bytes = 0, word;
  for (int i = 0; i < {CELLS}; i++) {{ memcpy(&word, cells[i], 8); bytes = bytes * 31 + word; }}
  for (int i = 0; i < 64; i++) bytes = bytes * 31 + row[i];
  report(bytes);
}}
"""

# A type, and how a pointer to it reaches the start of a cell.
VIEWS = [("u32", "*{}"), ("float", "*{}"), ("uint16_t", "*{}"), ("u64", "*{}"), ("double", "*{}"),
         ("struct Pair", "{}->first"), ("struct Other", "{}->first")]


class RetypingKernel:
    """Each parameter points to one of the cells. Only the generator knows which."""

    def __init__(self, chooser: Chooser):
        self.random = chooser
        self.views = [chooser.choice(VIEWS) for _ in range(4)]
        self.cells = [chooser.choice([0, *range(CELLS)]) for _ in self.views]
        self.types: dict[int, str] = {}  # Of the cells whose type is certain at this point.

    def access(self) -> str:
        pointer = self.random.randrange(len(self.views))
        kind, pattern = self.views[pointer]
        place, cell = pattern.format(f"p{pointer}"), self.cells[pointer]
        if self.random.chance(0.1):
            return f"s = s * 3 + ((unsigned char *)p{pointer})[{self.random.randrange(8)}];"
        if self.types.get(cell) == kind and self.random.chance(0.7):
            return self.random.pick(f"s = s * 3 + (u32){place};", f"kept = {place};", f"{place} += 1;")
        self.types[cell] = kind
        return f"{place} = {self.random.pick('1', '1', '1', '0', 'kept & 255', 's & 255')};"

    def accesses(self) -> str:
        return " ".join(self.access() for _ in range(self.random.randint(1, 4)))

    def statement(self) -> str:
        if self.random.chance(0.6):
            return self.accesses()
        before = self.types
        is_loop = self.random.chance(0.6)
        self.types = {} if is_loop else dict(before)
        body = self.accesses()
        self.types = {cell: kind for cell, kind in before.items() if self.types.get(cell, kind) == kind}
        return f"for (int i = 0; i < n; i++) {{ {body} }}" if is_loop else f"if (n & 1) {{ {body} }}"

    def text(self, name: str) -> str:
        parameters = ", ".join(f"{kind} *p{number}" for number, (kind, _) in enumerate(self.views))
        body = [self.statement() for _ in range(self.random.randint(2, 4))]
        return (function(f"{self.random.specifiers()}u32 {name}_body(int n, {parameters})", ["u32 s = 0, kept = 2;", *body, "return s + kept;"])
                + function(f"static u32 {name}(int n)", [f"return {name}_body(n, {', '.join(f'cells[{cell}]' for cell in self.cells)});"]))


def retyping_kernel(name: str, chooser: Chooser) -> str:
    return RetypingKernel(chooser).text(name)


def restrict_kernel(name: str, chooser: Chooser) -> str:
    """A step touches two elements through each pointer."""
    def statement() -> str:
        to, source = f"to[{chooser.randrange(2)}]", f"from[{chooser.randrange(2)}]"
        return chooser.pick(f"{to} = {source} * 3 + 1;", f"{to} += {source};", f"s += {source};", f"s ^= {to};", f"if ({source} & 1) {to} = s;",
                            f"if ({source} % 5 == 0) return 0;", "memcpy(to, from, 8);")
    step = function(f"{chooser.specifiers()}u32 {name}_step(u32 *restrict to, const u32 *restrict from)",
                    ["u32 s = 1;", *(statement() for _ in range(chooser.randint(1, 4))), "return s;"])
    call = f"{name}_step"
    walk = chooser.pick(f"for (int i = 0; i < n; i++) s += {call}(a + 2 * i + 2, b + 2 * i);",
                        f"for (int i = 0; i < n; i++) s += {call}(a + i, b + i + 2);",
                        f"for (int i = 0; i < n && {call}(a + 2 * i + 2, b + 2 * i); i++) s++;",
                        f"for (int i = 0; i < n; i++) {{ s += {call}(a, b + 2); s += {call}(a + 2, b); }}",
                        f"for (int i = 0; i < n; i++) {{ s += {call}(a, b + 2); a[2] += s; }}",
                        f"b += 2; for (int i = 0; i < n; i++) {{ s += {call}(a, b); u32 *old = a; a = b; b = old; }}",
                        f"s = b[0]; s += {call}(a, b + 2); s += b[0]; s += {call}(a + 2, b); s += b[2];")
    return step + function(f"{chooser.specifiers()}u32 {name}(int n)", ["u32 s = 0, *a = row + zero, *b = row + zero;", walk, "return s;"])


class LifetimeKernel:
    def __init__(self, chooser: Chooser):
        self.random = chooser
        self.alive: list[str] = []
        self.count = 0

    def statement(self, in_loop: bool) -> str:
        if len(self.alive) < 3 and self.random.chance(0.4):
            return self.scope(in_loop)
        array, other = self.random.choice(self.alive), self.random.choice(self.alive)
        jump = self.random.pick("goto out", "break", "continue") if in_loop else "goto out"
        return self.random.pick(f"s += total({array});", f"s += total(s & 1 ? {array} : {other});", f"{array}[s & 7] = {other}[n & 7];",
                                f"s += {array}[3];", f"memmove({array}, {other}, 32);", "s += scratch(s);", f"fill({array}, s);",
                                f"if ((s & 7) == 3) {jump};")

    def scope(self, in_loop: bool) -> str:
        self.count += 1
        array = f"array{self.count}"
        start = self.random.pick(f"u32 {array}[8]; fill({array}, s);", f"u32 {array}[8] = {{s, 2}};", f"u32 {array}[8] = {{1, 2, 3, 4, 5}};",
                                 f"u32 {array}[8 + n]; fill({array}, n);", f"u32 {array}[8]; memcpy({array}, row, 32);")
        opening = self.random.pick("", "if (n & 1) ", "for (int i = 0; i < n; i++) ", "for (int i = 0; i < 2; i++) ")
        self.alive.append(array)
        body = [self.statement(in_loop or opening.startswith("for")) for _ in range(self.random.randint(1, 4))]
        self.alive.pop()
        return f"{opening}{{ {start} {' '.join(body)} }}"

    def text(self, name: str) -> str:
        return function(f"{self.random.specifiers()}u32 {name}(int n)", ["u32 s = n;", self.scope(False), self.scope(False), "out: return s;"])


def lifetime_kernel(name: str, chooser: Chooser) -> str:
    return LifetimeKernel(chooser).text(name)


def aliasing_program(seed: int) -> str:
    chooser = Chooser(seed)
    kernels, calls = [], ["start();"]
    for number, write in enumerate([retyping_kernel, retyping_kernel, restrict_kernel, lifetime_kernel] * KERNELS_OF_EACH_KIND):
        kernels.append(write(f"kernel{number}", chooser))
        calls += [f"report(kernel{number}({chooser.number(0, 1, 2, 5, 12)})); report_memory();" for _ in range(2)]
    return PRELUDE + RUNTIME + "".join(kernels) + function("int main(void)", calls)
