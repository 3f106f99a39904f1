"""Programs that log their own volatile accesses.

Each volatile object has a page to itself, and only the page that was touched last can be read or written. Touching
another one faults; the handler logs it, changes the object as a device would, and opens that page instead. So an
access that is dropped, added or moved changes the output, with no race to win. Two accesses to one page in a row
show as one, so there are also loops that wait for a timer, and hang if they stop looking."""
from .common import PRELUDE, Chooser, function

KERNELS = 10
DEVICES = 4

RUNTIME = f"""#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
enum {{ PAGE = 65536, DEVICES = {DEVICES} }};
struct Block {{ u32 a, b, c; }};
struct Device {{ u32 word; uint8_t byte; uint16_t half; u64 wide; u32 row[8]; struct Block block; u32 low : 5, high : 27; }};
static volatile struct {{ _Alignas(PAGE) struct Device is; }} devices[DEVICES];
static volatile u64 trace;
static volatile int open_page;
static volatile sig_atomic_t ticks;
u32 seen, plain[8];
static u32 hidden;
static void on_fault(int signal, siginfo_t *info, void *context) {{
  size_t page = ((uintptr_t)info->si_addr - (uintptr_t)devices) / PAGE;
  if (page >= DEVICES) abort();
  mprotect((void *)&devices[open_page], PAGE, PROT_NONE);
  mprotect((void *)&devices[page], PAGE, PROT_READ | PROT_WRITE);
  open_page = page;
  trace = trace * 31 + page + 1 + devices[page].is.word;
  devices[page].is.word += 5;
  devices[page].is.block.b ^= trace;
}}
static void on_timer(int signal) {{ if (ticks < 9) ticks++; }}
static void start(void) {{
  sigaction(SIGSEGV, &(struct sigaction){{.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}}, 0);
  sigaction(SIGALRM, &(struct sigaction){{.sa_handler = on_timer, .sa_flags = SA_RESTART}}, 0);
  setitimer(ITIMER_REAL, &(struct itimerval){{{{0, 300}}, {{0, 300}}}}, 0);
  mprotect((void *)devices, sizeof devices, PROT_NONE);
}}
static u32 peek(volatile u32 *p) {{ return *p; }}
static void poke(volatile u32 *p, u32 x) {{ *p = x; }}
NEVER_INLINE static u32 peek_far(volatile u32 *p) {{ return *p; }}
static u32 ignore(u32 x) {{ return 1; }}
"""


class Kernel:
    """One function. No statement has two volatile accesses whose order C leaves open."""

    def __init__(self, chooser: Chooser):
        self.random = chooser
        self.depth = 0

    def device(self) -> str:
        return self.random.pick("p->", "q->", *(f"devices[{number}].is." for number in range(DEVICES)))

    def register(self) -> str:
        return self.device() + self.random.pick("word", "word", "word", "byte", "half", "wide", "row[i & 7]", "row[2]", "low", "block.b")

    def variable(self) -> str:
        return self.random.pick("a", "b", "seen", "hidden", "plain[i & 7]", "plain[1]")

    def value(self) -> str:
        return self.random.pick("0", "7", "k", "i", self.variable(), f"{self.variable()} + {self.variable()}")

    def access(self) -> str:
        register, other, variable, value = self.register(), self.register(), self.variable(), self.value()
        device = self.device()
        return self.random.pick(
            f"{variable} = {register};", f"{variable} += {register};", f"{register} = {value};", f"{register} ^= {value};",
            f"(void){register};", f"a += {register} * 0;", f"a += ignore({register});", f"{register} = {other};",
            f"{variable} = {register}; b += {variable};",
            f"{register} = {value}; (void){other}; {register} = {value};",
            f"{register} = {value}; (void){other}; a += {register};",
            f"a = {register}; (void){other}; {register} = a;",
            f"a = {register}; (void){other}; b = {register}; b -= a;",
            f"{variable} = {value} & 1 ? {register} : {other};",
            f"{variable} = {self.random.pick('peek', 'peek_far')}(&{device}word);",
            f"{self.random.pick('peek', 'peek_far')}(&{device}word);",
            f"poke(&{device}word, {value});",
            f"{{ struct Block copy = {device}block; {self.random.pick('', 'a += copy.b;', f'(void){other}; b += copy.a + copy.b;')} }}",
            f"{{ struct Block copy = {{a, {value}, b}}; {device}block = copy; }}",
            f"{variable} = {value};")

    def wait(self) -> str:
        variable = self.random.pick("a", "seen", "hidden", "plain[1]")
        loop = self.random.pick("while (ticks < 2) {}", f"do {variable} = ticks; while ({variable} < 2);",
                                f"for (;;) {{ {variable} = ticks; if (k & 1 ? {variable} > 1 : {variable} > 2) break; }}",
                                "while (peek((volatile u32 *)&ticks) < 2) {}", "while (peek_far((volatile u32 *)&ticks) < 2) {}")
        return f"ticks = 0; {loop} {variable} = 1;"

    def statement(self) -> str:
        if self.depth == 0 and self.random.chance(0.1):
            return self.wait()
        if self.depth == 2 or self.random.chance(0.55):
            return self.access()
        self.depth += 1
        first, second, shared = self.block(), self.block(), self.access()
        self.depth -= 1
        condition = self.random.pick("k & 1", "n > 2", f"{self.variable()} & 2", f"{self.register()} & 1")
        bound = self.random.pick("n", "n", "3", "8")
        return self.random.pick(
            f"for (int i = 0; i < {bound}; i++) {{ {first} }}", f"{{ int i = 0; do {{ {first} }} while (++i < {bound}); }}",
            f"for (int i = 0; i < {bound}; i++) {{ {first} if ({condition}) break; {second} }}",
            f"if ({condition}) {{ {first} }}", f"if ({condition}) {{ {shared} {first} }} else {{ {shared} {second} }}",
            f"if ({condition}) {{ {first} {shared} }} else {{ {second} {shared} }}",
            f"switch (k & 3) {{ case 0: {first} case 1: {shared} break; default: {second} }}")

    def block(self) -> str:
        return " ".join(self.statement() for _ in range(self.random.randint(1, 3)))

    def text(self, name: str) -> str:
        return function(f"{self.random.specifiers()}u32 {name}(int n, u32 k, volatile struct Device *p, volatile struct Device *q)",
                        ["u32 a = k, b = 1, i = n;", *(self.statement() for _ in range(self.random.randint(2, 5))), "return a * 3 + b;"])


def volatile_program(seed: int) -> str:
    chooser = Chooser(seed)
    names = [f"kernel{number}" for number in range(KERNELS)]
    calls = ["start();"]
    for name in names:
        for _ in range(chooser.randint(1, 3)):
            devices = ", ".join(f"&devices[{chooser.number(*range(DEVICES))}].is" for _ in range(2))
            calls.append(f"report({name}({chooser.number(0, 1, 4, 9)}, {chooser.number(0, 1, 2, 7)}, {devices}));")
        calls.append("report(trace + seen + hidden + plain[1]);")
    return PRELUDE + RUNTIME + "".join(Kernel(chooser).text(name) for name in names) + function("int main(void)", calls)
